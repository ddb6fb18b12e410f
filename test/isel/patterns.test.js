import test from "ava";
import { check, loadSelectors } from "tdgen";
import { smallWith } from "./support/small.js";

const findings = (t, extra) => check(smallWith(t, extra));
const faults = (t, extra) => findings(t, extra).filter(({ severity }) => severity !== "note");
const lines = (text) => text.trim().split("\n\t").slice(1);

test("a description alone makes a selector, with predicates, tied operands and flags", async (t) => {
  const { small1, small2 } = await loadSelectors(smallWith(t));
  const multiplyAdd =
    "define i32 @f(i32 %c, i32 %a, i32 %b) {\n%m = mul i32 %a, %b\n%s = add i32 %m, %c\nret i32 %s\n}";
  t.deepEqual(lines(small1.compile(multiplyAdd)), ["mul r1, r1, r2", "add r0, r0, r1", "ret"]);
  t.deepEqual(lines(small2.compile(multiplyAdd)), ["mac r0, r1, r2", "ret"]);
  const wide = "define i64 @f(i64 %a, i64 %b) {\n%s = add i64 %a, %b\nret i64 %s\n}";
  t.deepEqual(lines(small1.compile(wide)), ["add r0, r0, r2", "adc r1, r1, r3", "ret"]);
});

test("a second Selection is refused, and not passed over", (t) => {
  const [{ message, notes }] = faults(t, "def : Selection { let WordBits = 16; }");
  t.deepEqual([message, notes[0].message], ["a description has one Selection", "the first is"]);
});

test("a bank's prefix is how its registers are written, and not their file", (t) => {
  const messages = (prefix) =>
    faults(
      t,
      `def T0 : Register<"$tmp", 0> { let AltNames = ["$t0"]; let InFile = "t"; }
       def Temporary : RegisterBank<"${prefix}", 32>;`,
    ).map(({ message }) => message);
  t.deepEqual(messages("t"), ["no register is written as 't' and a number"]);
  t.deepEqual(messages("$t"), []);
});

test("a wrong pattern is reported with a counterexample", (t) => {
  t.deepEqual(faults(t, ""), []);
  for (const pattern of [
    "def : Pat<(or i32:$a, $b), (XOR $a, $b)>;",
    "def : Rewrite<(srl (shl $x, imm:$n), $n), (same $x)>;",
  ]) {
    const [{ code, notes }] = faults(t, pattern);
    t.is(code, "wrong-pattern");
    t.regex(notes[0].message, /^with \$\w = .*, the source is \w+ 0x\w+ and the result is 0x\w+$/);
  }
});

test("a guard makes the same pattern right", (t) => {
  const disjoint = "[(seteq (or (known_zeros $a), (known_zeros $b)), -1)]";
  t.deepEqual(faults(t, `def : Pat<(or i32:$a, $b), (XOR $a, $b), ${disjoint}>;`), []);
});

test("a pattern that can never win is reported", (t) => {
  for (const pattern of [
    "def : Rewrite<(add 0, i32:$x), (same $x)>;",
    "def : Pat<(mul i32:$a, $b), (MAC $a, $b, (LI 0))>, Requires<[Not<Fused>]>;",
  ]) {
    t.deepEqual(
      faults(t, pattern).map(({ code }) => code),
      ["unused-pattern"],
    );
  }
});

test("patterns that cannot be checked are counted, with the reason", (t) => {
  const extra = 'def SUB : Op<"sub", 10>; def : Pat<(sub i32:$a, $b), (SUB $a, $b)>;';
  const { notes } = findings(t, extra).find(({ severity }) => severity === "note");
  t.true(notes.some(({ message }) => message.startsWith("1 unchecked because an instruction has no meaning")));
});

test("a malformed pattern is an error", (t) => {
  const cases = [
    ["def : Pat<(add i32:$a, i64:$b), (ADD $a, $b)>;", /both i32 and i64|both i64 and i32/],
    ["def : Pat<(add i32:$a, $b), (ADD $a)>;", /'ADD' takes 2 operands \(\$a, \$b\), not 1/],
    ["def : Pat<(add i32:$a, $b), (ADD $a, $c)>;", /nothing here is called \$c/],
  ];
  for (const [pattern, message] of cases) t.regex(faults(t, pattern)[0].message, message);
});

test("a type that is written after a number is tested too", async (t) => {
  const extra = "def : Rewrite<(shl 7, i64:$x), (same $x)>;";
  const { small1 } = await loadSelectors(smallWith(t, extra));
  const ir = (type) => `define ${type} @f(${type} %a) {\n%r = shl ${type} 7, %a\nret ${type} %r\n}`;
  t.deepEqual(lines(small1.compile(ir("i64"))), ["ret"]);
  t.throws(() => small1.compile(ir("i32")), { message: /nothing matches \(i32 \(shl 7, i32\)\)/ });
});
