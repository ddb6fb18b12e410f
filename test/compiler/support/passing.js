// Programs that pass values to functions and back, for two compilers to each have half of.
import { range } from "../../support/random.js";
import { PRINTING_MAIN } from "./lli.js";
import { splitProgram } from "./random-programs.js";

const PATTERN = BigInt(`0x${"9e3779b97f4a7c15f39cc0605cedc8341082a7eb".repeat(2)}`);

/** A callee counts on an integer's extension, so it is given one that is wider than any register. */
function passing([words, bits, lanes, attribute], at) {
  const size = bits * (lanes ?? 1);
  const [type, whole] = [lanes ? `<${lanes} x i${bits}>` : `i${bits}`, `i${size}`];
  const value = BigInt.asIntN(size, PATTERN);
  const extended = attribute === "signext" ? value : BigInt.asUintN(size, value);
  const before = (word) => word.repeat(words);
  return `define ${type} @pass${at}(${before("i32, ")}${type} ${attribute} %a, i32 %b, ${type} %c) {
    %bits = bitcast ${type} %a to ${whole}
    %wide = ${attribute === "signext" ? "sext" : "zext"} ${whole} %bits to i512
    %isExtended = icmp eq i512 %wide, ${extended}
    %follows = icmp eq i32 %b, 99
    %isRight = and i1 %isExtended, %follows
    %r = select i1 %isRight, ${type} %c, ${type} zeroinitializer
    ret ${type} %r\n}\ndefine i32 @call${at}() {
    %a = bitcast ${whole} ${value} to ${type}
    %r = call ${type} @pass${at}(${before("i32 7, ")}${type} ${attribute} %a, i32 99, ${type} %a)
    %bits = bitcast ${type} %r to ${whole}
    %isSame = icmp eq ${whole} %bits, ${value}
    %count = zext i1 %isSame to i32
    ret i32 %count\n}\n`;
}

/** Passes each of `types`, which are [bits, lanes], after up to `words` words. `link` is a `moduleRunner`. */
export function testPassing(t, link, types, words) {
  const cases = types.flatMap(([bits, lanes]) =>
    (lanes ? [""] : ["", "signext", "zeroext"]).flatMap((attribute) =>
      range(words, (count) => [count, bits, lanes, attribute]),
    ),
  );
  const sums = cases.map((_, at) => `%c${at} = call i32 @call${at}()\n%s${at + 1} = add i32 %s${at}, %c${at}\n`);
  const check = `define i32 @check() {\n%s0 = add i32 0, 0\n${sums.join("")}ret i32 %s${cases.length}\n}\n`;
  const halves = splitProgram(cases.map(passing).join("") + check);
  for (const [ours, theirs] of [halves, halves.toReversed()])
    t.is(Number(`0x${link(ours, theirs + PRINTING_MAIN)}`), cases.length);
}
