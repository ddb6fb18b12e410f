import test from "ava";
import gfx900 from "tdgen/amdgpu/gfx900";

const objectWith = (operand) => gfx900.assembleObject(`.globl table\ns_add_u32 s0, s0, ${operand}\nlater:`);

test("a relocation's suffix may follow the whole address, as in llvm-mc", (t) => {
  for (const [written, meant] of [
    ["table+4@abs32@lo", "table@abs32@lo+4"],
    ["(table-8)@abs32@hi", "table@abs32@hi-8"],
    ["later+2*4@abs32@lo", "later@abs32@lo+8"],
  ])
    t.deepEqual(objectWith(written), objectWith(meant), written);
});

test("a number takes no suffix, and an address takes only one", (t) => {
  t.throws(() => objectWith("4@abs32@lo"), { message: /found '@'/ });
  t.throws(() => objectWith("table@abs32@lo+4@abs32@hi"), { message: /is not an address/ });
});
