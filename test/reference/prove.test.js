// Faults are planted in copies of the shipped descriptions, and the prover must find each.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import test from "ava";
import { check, loadProver } from "tdgen";
import { scratch } from "../support/cli.js";

const prover = await loadProver();

/** Each fault is a file, some of its text, what that becomes, and text of the rule that goes wrong, if it is elsewhere. */
const planted = test.macro((t, target, only, faults) => {
  const folder = scratch(t);
  cpSync(`targets/${target}`, folder, { recursive: true });
  const expected = faults.map(([file, from, to, rule = to]) => {
    const text = readFileSync(join(folder, file), "utf8");
    t.true(text.includes(from), from);
    writeFileSync(
      join(folder, file),
      text.replace(from, () => to),
    );
    return rule;
  });
  const wrong = check(join(folder, `${target}.td`), { prover, only })
    .filter(({ code }) => code === "wrong-pattern")
    .map(({ span: { source, start } }) => `${basename(source.path)}: ${source.text.slice(start).split(/;|\{/)[0]}`);
  for (const rule of expected)
    t.true(
      wrong.some((text) => text.includes(rule)),
      `${rule} is not in:\n${wrong.join("\n")}`,
    );
});

test("AMDGPU's planted faults are found", planted, "amdgpu", "_U32_", [
  ["select/vector.td", "(V_SUBREV_CO_U32_e32 $b, $a)", "(V_SUBREV_CO_U32_e32 $a, $b)"],
  ["select/vector.td", "(V_SUBB_U32_e64 $a, 0, $c)", "(V_SUBB_U32_e64 0, $a, $c)"],
  ["select/vector.td", "[(is_unsigned $a, 24), (is_unsigned $b, 24)]", "[(is_unsigned $a, 25), (is_unsigned $b, 24)]"],
]);

test("HVX's planted faults in arithmetic are found", planted, "hexagon", "v64i8_to", [
  ["select/arithmetic.td", "(V6_vmux (equal $a, $b), $f, $t)", "(V6_vmux (equal $a, $b), $t, $f)"],
  ["select/arithmetic.td", "(V6_vshuffeb products.high, products.low)", "(V6_vshuffob products.high, products.low)"],
]);

test("HVX's planted faults in accesses are found", planted, "hexagon", "32b_ai", [
  ["select/memory.td", "(write $p, second, halves.high)", "(write $p, second, halves.low)"],
  ["select/memory.td", "[(setule bytes, $align)]", "[(setule 32, $align)]", "(vector (load address, 0, $align))"],
]);

test("a wrong lane for the shuffle router is found", planted, "hexagon", "result_lane_to_V6_vpacko", [
  ["select/lanes.td", "Moves<packo,   2, size, (add (shl $i, 1), 1)>", "Moves<packo,   2, size, (add (shl $i, 1), 0)>"],
]);

test("a fault in the semantics is found", planted, "hexagon", "vror_64", [
  [
    "semantics/hvx-permute.td",
    "(Rotated $i, (ByteOffset))",
    "(Rotated $i, (and (ByteOffset), 31))",
    "!dag(Named<name>",
  ],
]);

test("vISA's planted faults are found", planted, "visa", "", [
  ["lowering/alu.td", 'Binary<SHR, "shr">', 'Binary<SHR, "asr">'],
  ["lowering/alu.td", 'Math<SIN, "math.sin">', 'Math<SIN, "math.cos">'],
  ["lowering/alu.td", '(condition "ge")', '(condition "lt")'],
  ["lowering/alu.td", "$mask), $c, $d)", "$mask), $d, $c)"],
  ["lowering/alu.td", '(g4 "mov", $exec, $carry, (acc', '(g4 "mov", $exec, $dst, (acc', "ThroughAccumulator<ADDC"],
  ["lowering/alu.td", "(g4 to, $pred, $sat, $exec, $dst, $a)>", "(g4 to, $pred, $exec, $dst, $a)>", "Unary<MOV"],
]);
