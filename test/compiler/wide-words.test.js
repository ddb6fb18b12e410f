// The processor of flags.td, with registers and addresses of 64 bits.
import test from "ava";
import { check } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { runnerFor, withWords } from "./support/flags.js";
import { SAMPLES } from "./support/samples.js";

const WIDE = `${withWords(64)}
def Half : PatFrag<(ops node:$n), (i64 (ORI (i64 (MOVHI (and (srl $n, 16), 0xffff))), (and $n, 0xffff)))>;
def : Pat<(i64 imm:$n), (OR (i64 (SLL (Half (srl $n, 32)), (i64 32))), (Half $n))>;`;

const run = async (t, text, assembly) => (await runnerFor(t, WIDE))(text, assembly);

/** `%x` holds a number that the compiler does not know. */
const checking = (type, x, body) =>
  `@x = global ${type} ${x}\ndefine i64 @check() {\n%x = load volatile ${type}, ptr @x\n${body}\n}`;

test("the prelude's rules are right for it", (t) => {
  t.deepEqual(
    check(scratchFile(t, "wide.td", WIDE))
      .filter(({ severity }) => severity !== "note")
      .map(({ message }) => message),
    [],
  );
});

for (const { name, text, result } of SAMPLES)
  test(`${name} gives lli's result`, async (t) => {
    t.is(Number(BigInt.asUintN(32, (await run(t, text))(11))), result);
  });

test("bytes and bits are reversed in each size", async (t) => {
  for (const [op, bits, x, result] of [
    ["bswap", 64, 0x0102030405060708n, 0x0807060504030201n],
    ["bswap", 32, 0x01020304n, 0x04030201n],
    ["bswap", 16, 0x0102n, 0x0201n],
    ["bitreverse", 32, 0x01020304n, 0x20c04080n],
    ["bitreverse", 64, 0x0102030405060708n, 0x10e060a020c04080n],
  ]) {
    const type = `i${bits}`;
    const body = `%y = call ${type} @llvm.${op}.${type}(${type} %x)
      %r = ${bits < 64 ? "zext" : "bitcast"} ${type} %y to i64
      ret i64 %r`;
    t.is((await run(t, checking(type, x, body)))(11), result, `${op} ${type}`);
  }
});

// The values of the next three tests are those of llc's code for LoongArch64.
test("a library function's int fills its register with its sign", async (t) => {
  const body = `%y = call double @llvm.ldexp.f64.i32(double 1.0, i32 %x)
    %r = bitcast double %y to i64
    ret i64 %r`;
  t.is((await run(t, checking("i32", -3, body), "ldexp: halt"))(4), 0xfffffffffffffffdn);
});

test("the library divides numbers of two words", async (t) => {
  const body = "%y = udiv i128 5, %x\n%r = trunc i128 %y to i64\nret i64 %r";
  const read = await run(t, checking("i128", (7n << 64n) | 6n, body), "__udivti3: halt");
  t.deepEqual([3, 4, 5, 6].map(read), [5n, 0n, 6n, 7n]);
});

test("an offset that no relocation holds is added in a register", async (t) => {
  const address = async (offset) =>
    (await run(t, `@x = global i8 0\ndefine ptr @check() {\nret ptr getelementptr (i8, ptr @x, i64 ${offset})\n}`))(11);
  t.is((await address(0x500000000n)) >> 32n, 5n);
});

const SIGN_EXTENSION = "(SRA (i64 (SLL $a, (i64 32))), (i64 32))";

test("a pattern for an extension to a word leaves those to other sizes as they were", async (t) => {
  const run = await runnerFor(t, `${WIDE}\ndef : Pat<(i64 (sext i32:$a)), ${SIGN_EXTENSION}>;`);
  const body = "%y = sext i32 %x to i48\nstore volatile i48 %y, ptr @x\n%r = load volatile i64, ptr @x\nret i64 %r";
  t.is(run(checking("i32", -2, body).replace("global i32 -2", "global i64 4294967294"))(11), 0xfffffffffffen);
});

test("check finds a constant that is wrong only at the end of its range, and blames a register's high bits", (t) => {
  const reasonFor = (pattern) => check(scratchFile(t, "wide.td", `${WIDE}\n${pattern}`))[0].notes[0].message;
  t.is(
    reasonFor("def : Pat<(i64 imm:$n), (Half $n), [(setule $n, 0x100000000)]>;"),
    "with $n = i64 0x100000000, the source is i64 0x100000000 and the result is 0x0",
  );
  t.regex(reasonFor("def : Pat<(srl i32:$a, $b), (SRL $a, $b)>;"), /a register above its value, may be anything$/);
});

test("an atomic operation takes a pattern for its bits, and the library's function where there is none", async (t) => {
  const run = await runnerFor(t, `${WIDE}\ndef : Pat<(i64 (atomic_load i64:$at, 0, imm, imm)), (LWZ $at, 0)>;`);
  const loaded = "%y = load atomic double, ptr @x acquire, align 8\n%r = bitcast double %y to i64\nret i64 %r";
  t.is(run(checking("double", "1.0", loaded))(11), 0x3ff0000000000000n);
  const long = "%y = load atomic i128, ptr @x acquire, align 16\n%r = trunc i128 %y to i64\nret i64 %r";
  t.is(run(checking("i128", 0, long), "__atomic_load_16: halt")(4), 2n);
});

test("an address in a variable keeps every bit of its offset", async (t) => {
  const offset = 0x123456789abcdef1n;
  const text = `@a = global [4 x i64] zeroinitializer
${checking("ptr", `getelementptr (i8, ptr @a, i64 ${offset})`, "%i = ptrtoint ptr %x to i64\n%r = sub i64 %i, ptrtoint (ptr @a to i64)\nret i64 %r")}`;
  t.is((await run(t, text))(11), offset);
});
