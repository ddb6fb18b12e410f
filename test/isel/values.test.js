import test from "ava";
import { loadSelectors } from "tdgen";
import gfx900 from "tdgen/amdgpu/gfx900";
import selectors from "tdgen/amdgpu/isel";
import { hexagonv66 } from "tdgen/hexagon/isel";
import { Interpreter, UnknownMeaning } from "tdgen/runtime/isel";
import { moduleOf, randomFunctions } from "./support/random-ir.js";
import { functionsIn } from "./support/run.js";
import { smallWith } from "./support/small.js";

const register = (file, index, count = 1) => ({ file, index, count });
const world = { threads: 1, garbage: () => 0n, opaque: () => 0n };

test("a selector gives the values that the decoder would", (t) => {
  const ir = "define amdgpu_ps i32 @f(i32 inreg %a) {\n%b = xor i32 %a, 1000\nret i32 %b\n}";
  const [{ name, instructions }] = selectors.gfx900.instructions(ir);
  t.is(name, "f");
  t.deepEqual(instructions, [
    { record: "S_XOR_B32", operands: { sdst: register("s", 0), src0: register("s", 0), src1: 1000 } },
  ]);
  // From llvm-mc, for s_xor_b32 s0, s0, 0x3e8.
  t.deepEqual([...gfx900.encode(instructions[0])], [0x00, 0xff, 0x00, 0x88, 0xe8, 0x03, 0x00, 0x00]);
});

for (const cpu of ["gfx600", "gfx803", "gfx942", "gfx1030", "gfx1100", "gfx1200"]) {
  test(`${cpu}'s selected values print as its text, and encode as that assembles`, (t) => {
    const ir = moduleOf(randomFunctions(14, 40));
    const texts = functionsIn(selectors[cpu].compile(ir));
    const { codec } = selectors[cpu].patterns;
    for (const { name, prologue, instructions, epilogue } of selectors[cpu].instructions(ir)) {
      const lines = instructions.map((each) => codec.print(each));
      t.deepEqual([...prologue, ...lines, ...epilogue], texts.get(name));
      t.deepEqual(
        instructions.flatMap((each) => [...codec.encode(each)]),
        [...codec.assemble(lines.join("\n")).bytes],
      );
    }
  });
}

test("Hexagon's values are in the order of its packets, with the return", (t) => {
  const ir = "define i32 @f(i32 %a, i32 %b) {\n%c = add i32 %a, %b\nret i32 %c\n}";
  const [{ instructions }] = hexagonv66.instructions(ir);
  t.deepEqual(
    instructions.map((each) => hexagonv66.patterns.codec.print(each)),
    ["r0 = add(r0,r1)", "jumpr r31"],
  );
});

test("a string that is no value of its operand stays text", async (t) => {
  const extra = 'def : Pat<(and i32:$a, 1), (ADDI $a, "offset+4")>;\ndef : Pat<(and i32:$a, 2), (ADDI $a, "0x10")>;';
  const { small1 } = await loadSelectors(smallWith(t, extra));
  const ir = (mask) => `define i32 @f(i32 %a) {\n%b = and i32 %a, ${mask}\nret i32 %b\n}`;
  const operands = { d: register("r", 0), a: register("r", 0) };
  t.deepEqual(small1.instructions(ir(1))[0].instructions, [
    { record: "ADDI", operands, unresolved: { b: "offset+4" } },
  ]);
  t.is(small1.compile(ir(1)), "f:\n\taddi r0, r0, offset+4\n\tret\n");
  t.deepEqual(small1.instructions(ir(2))[0].instructions, [{ record: "ADDI", operands: { ...operands, b: 16 } }]);
});

test("the interpreter runs values and text alike", (t) => {
  const line = "s_sub_u32 s0, s1, -3";
  const built = { record: "S_SUB_U32", operands: { sdst: register("s", 0), src0: register("s", 1), src1: -3 } };
  for (const instruction of [line, gfx900.decode(gfx900.assemble(line).bytes), built]) {
    const machine = new Interpreter(selectors.gfx900.patterns, world);
    machine.registers.set("s1", [4n]);
    machine.execute(instruction);
    t.deepEqual(machine.registers.get("s0"), [7n]);
  }
});

test("the interpreter follows modifiers and the lane mask, as the emulator does", (t) => {
  const machine = new Interpreter(selectors.gfx900.patterns, { ...world, threads: 3 });
  const [one, two, half] = [0x3f800000n, 0x40000000n, 0x3f000000n];
  machine.registers
    .set("exec0", [0b101n])
    .set("v0", [7n, 7n, 7n])
    .set("v1", [half, one, one])
    .set("v2", [two, two, half]);
  machine.execute("v_add_f32_e64 v0, -v1, v2 clamp");
  t.deepEqual(machine.registers.get("v0"), [one, 7n, 0n]);
});

test("the interpreter refuses what needs more than registers", (t) => {
  const machine = new Interpreter(selectors.gfx900.patterns, world);
  for (const line of [
    "global_store_dword v[0:1], v2, off",
    "s_branch 4",
    "s_endpgm",
    "exp null off, off, off, off",
    "nothing",
  ])
    t.throws(() => machine.execute(line), { instanceOf: UnknownMeaning, message: line });
});

test("without semantics, the interpreter runs meanings", async (t) => {
  const { small1 } = await loadSelectors(smallWith(t));
  const machine = new Interpreter(small1.patterns, world);
  machine.registers.set("r1", [0xffffffffn]).set("r2", [3n]);
  for (const line of ["add r0, r1, r2", "adc r3, r2, r2", "addi r4, r2, -5"]) machine.execute(line);
  t.deepEqual(
    ["r0", "r3", "r4"].flatMap((name) => machine.registers.get(name)),
    [2n, 7n, 0xfffffffen],
  );
});
