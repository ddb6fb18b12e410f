// The records that describe waits and hazards.
import test from "ava";
import { check, loadSelectors } from "tdgen";
import { smallWith } from "./support/small.js";

const TIMING = `include "prelude/timing.td"
def NOP  : Bits<20>, Instruction<"nop $b", (outs), (ins Word:$b)>;
def WAIT : Bits<21>, Instruction<"wait $b", (outs), (ins Word:$b)>;
def Product : InstructionKind<[], ["MU*"]>;
`;

const PRODUCTS = `define i32 @f(i32 %a, i32 %b, i32 %c) {
  %x = mul i32 %a, %b
  %y = mul i32 %b, %c
  %z = xor i32 %x, %c
  %w = xor i32 %z, %y
  ret i32 %w
}`;

for (const [what, records, wanted] of [
  [
    "a hazard is kept by idle cycles",
    "def : IdleInstruction<NOP, 2>;  def : Hazard<Product, ReadAfterWrite, AnyInstruction, 4>;",
    ["mul", "mul", "nop 1", "nop 0", "xor", "xor", "ret"],
  ],
  [
    "a wait leaves later accesses under way",
    'def Count : AccessCounter<(WAIT "$"), 7>;  def : AccessQueue<Product, [Count]> { let InOrder = true; }',
    ["mul", "mul", "wait 1", "xor", "wait 0", "xor", "ret"],
  ],
  [
    "accesses that end in any order are awaited together",
    'def Count : AccessCounter<(WAIT "$"), 7>;  def : AccessQueue<Product, [Count]>;',
    ["mul", "mul", "wait 0", "xor", "xor", "ret"],
  ],
]) {
  test(what, async (t) => {
    const { small1 } = await loadSelectors(smallWith(t, TIMING + records));
    const lines = small1.compile(PRODUCTS).trim().split("\n\t").slice(1);
    t.deepEqual(
      lines.map((line) => line.replace(/ r.*|0x/, "")),
      wanted,
    );
  });
}

for (const [records, message] of [
  ["def : Hazard<Product, InAnyCase, Product>;", "a hazard needs a gap or a remedy"],
  ["def : Hazard<Product, InAnyCase, Product, 1>;", "this needs idle cycles, and there is no IdleInstruction"],
  ['def : ReplayedRun<InstructionKind<[], ["DIV*"]>>;', "'DIV*' matches no instruction"],
  ['def Count : AccessCounter<(WAIT "0"), 7>;', "a wait's last operand needs a $ for the count"],
]) {
  test(`refused: ${message}`, (t) => {
    const errors = check(smallWith(t, TIMING + records)).filter(({ severity }) => severity === "error");
    t.deepEqual(
      errors.map((each) => each.message),
      [message],
    );
  });
}
