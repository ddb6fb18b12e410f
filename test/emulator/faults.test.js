// Faults in a description's semantics.
import { resolve } from "node:path";
import test from "ava";
import { check } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { machineOf } from "./support/machine.js";

const TOY = `include "${resolve("examples/toy/toy.td")}"
include "prelude/semantics.td"
def : Machine<i16>; def R : State<"r", 16, 16>; def Mem : Memory<"memory", 16>;
`;
const toyWith = (t, text) => scratchFile(t, "test.td", TOY + text);
const ofAdd = (body) => `def : Semantics<[ADD], [${body}]>;`;

for (const [text, message] of [
  [ofAdd("(set $dst, (add $a, $c))"), "'ADD' has no operand $c"],
  [ofAdd("(set i16:$dst, (add $a, i8:$b))"), "i8 and i16 do not agree in 'set'"],
  [ofAdd("(set i16:$dst, (fadd $a, $b))"), "i16 is not a float, in 'set'"],
  [ofAdd("(set i8:$dst, (zext i16:$a))"), "'zext' cannot make i8 from i16"],
  [ofAdd("(set $dst, 65536)"), "65536 does not fit in i16"],
  [ofAdd("(set $dst, (add $a))"), "'add' takes 2 operands, not 1"],
  [ofAdd("(add $a, $b)"), "the value of 'add' is not used: set something to it"],
  [ofAdd("(set (add $a, $b), 1)"), "'set' needs an operand, a register or another place, not 'add'"],
  [ofAdd("(set $dst, (splat $a))"), "'splat' is not an operator that semantics can use"],
  [ofAdd("(set (R 16), 1)"), "'R' has no register 16"],
  [`def F : StateRegister<"f">; ${ofAdd("(set F, 1)")}`, "no State declares the registers 'f'"],
  [ofAdd("(halt)") + ofAdd("(halt)"), "'ADD' has semantics twice"],
  ['def : State<"r", 4, 8>;', "a processor has two of the state 'r'"],
  ['def : Enclosing<["RRRR"], [(instruction)]>;', "there is no format 'RRRR'; did you mean 'RRR'?"],
]) {
  test(message, (t) => {
    const found = check(toyWith(t, text));
    const lineOf = ({ source, start }) => source.text.slice(0, start).split("\n").length;
    t.deepEqual(
      found.map((each) => [each.message, lineOf(each.span)]),
      [[message, 4]],
    );
  });
}

test("an operand that a query guards may be missing", (t) => {
  const text = "def : Semantics<[ADD, LI], [(set $dst, (cond (has $imm), $imm, (add $a, $b)))]>;";
  t.deepEqual(check(toyWith(t, text)), []);
});

test("an instruction with no semantics stops the run only if it is reached", async (t) => {
  const load = await machineOf(toyWith(t, ofAdd('(pause "added")')), "toy2");
  const { emulator, thread } = load("add r0, r0, r0\nsub r1, r2, r3");
  t.is(emulator.run(thread), "added");
  t.throws(() => emulator.run(thread), { message: "error: SUB has no semantics\n  note: at 0x2: sub r1, r2, r3" });
});
