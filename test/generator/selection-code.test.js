import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { generate, loadSelectors } from "tdgen";
import { gfx900 } from "tdgen/amdgpu/isel";
import { SMALL, smallWith } from "../isel/support/small.js";
import { root, scratch, tdgen } from "../support/cli.js";
import { xorshift } from "../support/random.js";

/** A copy of a shipped target, and a function that gives its selection code as the copy then stands. */
function copyOf(t, target) {
  const folder = scratch(t);
  cpSync(join(root, "targets", target), folder, { recursive: true });
  const config = { input: join(folder, `${target}.td`), output: join(folder, "generated") };
  const code = () => [...generate(config)].flatMap(([name, text]) => (name.startsWith("isel") ? text.split("\n") : []));
  return { folder, code };
}

/** The fewest lines to add and remove, by Myers' algorithm. */
function changedLines(before, after) {
  const reach = new Map([[1, 0]]);
  for (let changes = 0; ; changes++) {
    for (let k = -changes; k <= changes; k += 2) {
      let at = Math.max((reach.get(k - 1) ?? -2) + 1, reach.get(k + 1) ?? -1);
      while (at < before.length && before[at] === after[at - k]) at++;
      if (at >= before.length && at - k >= after.length) return changes;
      reach.set(k, at);
    }
  }
}

for (const target of ["amdgpu", "hexagon", "visa"]) {
  test(`comments and other anonymous records change nothing in ${target}'s selection code`, (t) => {
    const { folder, code } = copyOf(t, target);
    const before = code();
    for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith(".td"))) {
      const start = name === `${target}.td` ? "class Unused;\ndef : Unused;\n" : "";
      writeFileSync(join(folder, name), `// A comment.\n${start}${readFileSync(join(folder, name), "utf8")}`);
    }
    t.true(before.length > 1000);
    t.is(changedLines(before, code()), 0);
    t.deepEqual(
      before.filter((line) => line.length > 120 || /anonymous_|\.td:\d/.test(line)),
      [],
    );
  });
}

test("one more pattern or instruction changes a few lines of AMDGPU's selection code", (t) => {
  const { folder, code } = copyOf(t, "amdgpu");
  let before = code();
  for (const [added, most] of [
    ["def : Pat<(sub i32:$a, (sub 0, $b)), (S_ADD_I32 $a, $b)>;", 16],
    // It shares its name with a rule that is there, and is tried before all others.
    ["def : Pat<(add i32:$a, $a), (S_ADD_I32 $a, $a)>, From<GFX9> { let Cost = -5; }", 20],
    ["def : Meaning<S_WQM_B32, [(set i32:$sdst, (not $src0))]>;", 10],
  ]) {
    appendFileSync(join(folder, "select/select.td"), `${added}\n`);
    const after = code();
    const changed = changedLines(before, after);
    t.log(changed, added);
    t.true(changed > 0 && changed <= most, `${added} changes ${changed} lines`);
    before = after;
  }
});

test("each processor gets exactly the rules that its features give it", async (t) => {
  const random = xorshift(7);
  const draw = (bits) => Number(random.bits(bits));
  const features = ["A", "B", "C"];
  const processors = Array.from({ length: 10 }, () => draw(3));
  const rules = Array.from({ length: 12 }, () => [draw(3), draw(3)]);
  const exactly = (set) =>
    `(all_of ${features.map((name, bit) => ((set >> bit) & 1 ? name : `(not ${name})`)).join(", ")})`;
  const records = [
    ...features.map((name) => `def ${name} : SubtargetFeature<"${name.toLowerCase()}">;`),
    ...processors.map((set, at) => `def : Processor<"p${at}", [${features.filter((_, bit) => (set >> bit) & 1)}]>;`),
    ...rules.flatMap((sets, at) => [
      `def When${at} : Predicate { let AssemblerCondDag = (any_of ${sets.map(exactly).join(", ")}); }`,
      `def : Pat<(xor i32:$a, ${100 + at}), (ADDI $a, ${at})>, Requires<[When${at}]>;`,
    ]),
  ].join("\n");
  const selectors = await loadSelectors(smallWith(t, records));
  for (const [index, set] of processors.entries()) {
    for (const [at, sets] of rules.entries()) {
      const text = selectors[`p${index}`].compile(
        `define i32 @f(i32 %a) {\n%b = xor i32 %a, ${100 + at}\nret i32 %b\n}`,
      );
      t.is(text.includes("addi"), sets.includes(set));
    }
  }
});

test("--explain cites the line that a pattern has now, though the generated code has none", (t) => {
  const config = { version: 1, targets: [{ input: "small.td", output: "generated" }] };
  const cwd = scratch(t, { "small.td": SMALL, "tdgen.config.json": JSON.stringify(config) });
  const input = "define i32 @f(i32 %a, i32 %b, i32 %c) {\n%d = xor i32 %b, %c\nret i32 %d\n}";
  const cited = () => tdgen(["isel", "--mcpu", "small1", "--explain"], { cwd, input }).stdout.match(/small\.td\S+/g);
  const line = SMALL.split("\n").findIndex((each) => each.includes("Computes<XOR")) + 1;
  t.is(tdgen(["gen"], { cwd }).stderr, "");
  t.deepEqual(cited(), [`small.td:${line}`]);
  t.deepEqual(cited(), [`small.td:${line}`]);
  writeFileSync(join(cwd, "small.td"), `// A comment.\n${SMALL}`);
  t.deepEqual(cited(), [`small.td:${line + 1}`]);
});

test("an imported selector cites the file and the rule's name", (t) => {
  const input = "define amdgpu_ps i32 @f(i32 inreg %a, i32 inreg %b) {\n%c = sub i32 %a, %b\nret i32 %c\n}";
  t.regex(gfx900.compile(input, { explain: true }), /s_sub_i32 s0, s0, s1 +\/\/ scalar\.td#sub_i32_to_S_SUB_I32\n/);
});

test("an error cites the line of the rule that causes it", (t) => {
  const { folder } = copyOf(t, "visa");
  writeFileSync(
    join(folder, "loop.td"),
    'include "visa.td"\ndef : Lower<(RET $pred, $exec), (RET $pred, $exec)> { let Cost = -1; }\n',
  );
  const input = '.version 4.1\n.kernel "k"\nret (M1, 1)\n';
  const { stderr } = tdgen(["isel", "--td", "loop.td", "--mcpu", "dg2"], { cwd: folder, input });
  t.regex(stderr, /the rule at loop\.td:2 never ends/);
});

test("a processor's own module has its selector and its modes, and loads no other processor", async (t) => {
  const own = await import("tdgen/amdgpu/gfx1030.isel");
  const all = await import("tdgen/amdgpu/isel");
  t.deepEqual({ ...own }, { default: all.gfx1030, gfx1030: all.gfx1030, gfx1030_wave64: all.gfx1030_wave64 });
  const imports = readFileSync(join(root, "generated/amdgpu/gfx1030.isel.ts"), "utf8").match(/(?<=from ").*(?=")/g);
  t.deepEqual(imports, ["tdgen/runtime/isel", "./gfx1030.js", "./gfx1030_wave64.js", "./isel.table.js"]);
});

test("rules that would share a name are named for what differs", (t) => {
  const rules = [
    "def : Pat<(mul i32:$a, 3), (ADD $a, $a)>;",
    "def : Pat<(mul i32:$a, (shl $b, -1)), (ADD $a, $b)>;",
    "def : Pat<(mul i32:$a, 5), (ADD $a, $a)>;",
    "def : Pat<(mul i32:$a, 5), (ADD $a, $a)> { let Cost = 2; }",
  ];
  const folder = scratch(t, { "t.td": SMALL + rules.join("\n") });
  const code = generate({ input: join(folder, "t.td"), output: join(folder, "generated") }).get("isel.rules.ts");
  const names = code
    .match(/(?<=^ {2})mul_i32_to_ADD\w*(?=: \(\))/gm)
    .map((name) => name.replace(/[\da-f]{8}$/, "HASH"));
  t.deepEqual(names.sort(), [
    "mul_i32_to_ADD_HASH",
    "mul_i32_to_ADD_HASH",
    "mul_i32_to_ADD_of_x_3",
    "mul_i32_to_ADD_of_x_shl_x_minus1",
  ]);
});
