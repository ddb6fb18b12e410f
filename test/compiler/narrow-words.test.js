// The processor of flags.td, with registers and addresses of 16 bits. C's `int` has 16 bits there, as on MSP430.
import test from "ava";
import { runnerFor, withWords } from "./support/flags.js";

const NARROW = `${withWords(16).replace(/^.*MOVHI.*\n/gm, "")}
def : Pat<(i16 link_address:$at), (ORI (i16 (Zero)), (spell "lo($)", $at))>;`;

/** Runs instructions that leave `%r`, in which `%x` is a float, and gives a function that reads registers. */
async function run(t, body, library) {
  const text = `@x = global float 6.0\ndefine i16 @check() {\n%x = load volatile float, ptr @x\n${body}\nret i16 %r\n}`;
  const read = (await runnerFor(t, NARROW))(text, library);
  return (index) => Number(read(index));
}

test("a comparison of floats reads one register of the library's answer", async (t) => {
  const answering = (name, answer) => `${name}: addi r11, r0, ${answer}\naddi r12, r0, 7\njr r9`;
  const holds = async (test, library) =>
    (await run(t, `%c = fcmp ${test} float %x, 8.0\n%r = zext i1 %c to i16`, library))(11);
  t.is(await holds("oeq", answering("__eqsf2", 0)), 1);
  t.is(await holds("olt", answering("__ltsf2", -1)), 1);
  t.is(await holds("uno", answering("__unordsf2", 0)), 0);
});

test("libatomic's orders take one register each", async (t) => {
  const body = "%both = cmpxchg ptr @x, i8 1, i8 9 acq_rel acquire\n%r = add i16 0, 0";
  t.deepEqual([5, 6, 7].map(await run(t, body, "__atomic_compare_exchange_1: halt")), [9, 4, 2]);
});

test("exponents are of 16 bits", async (t) => {
  const scaled = `%y = call float @llvm.ldexp.f32.i16(float %x, i16 -3)
    %bits = bitcast float %y to i32
    %r = trunc i32 %bits to i16`;
  t.is((await run(t, scaled, "ldexpf: halt"))(5), 0xfffd);
  const split = "%both = call { float, i16 } @llvm.frexp.f32.i16(float %x)\n%r = extractvalue { float, i16 } %both, 1";
  t.is((await run(t, split, ""))(11), 3);
});
