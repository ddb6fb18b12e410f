import test from "ava";
import { compile, runCheck } from "./support/riscv.js";
import { SAMPLES, sampleText } from "./support/samples.js";

for (const { name, text, result } of SAMPLES)
  test(`${name} gives lli's result on RISC-V`, (t) => t.is(runCheck(text).result, result));

test("a loop over an array steps a pointer, and keeps no counter", (t) => {
  const [loop] = compile(sampleText("loops")).match(/^(\.L\w+):\n(\t.*\n)*?\tbne .*\1$/m);
  t.deepEqual(loop.match(/(?<=\t)\w+/g), ["sw", "addi", "bne"]);
});

test("variables that lie together share the high part of their address", (t) => {
  const names = ["a", "b", "c"];
  const stores = names.map((name) => `store i32 %n, ptr @${name}\n`).join("");
  const text = `${names.map((name) => `@${name} = global i32 1\n`).join("")}define void @f(i32 %n) {\n${stores}ret void\n}`;
  t.is(compile(text).match(/\tlui /g).length, 1);
});

test("a module gives the same code however it was saved", (t) => {
  const text = sampleText("frames");
  t.is(compile(`\ufeff${text.replaceAll("  ", "\t").replaceAll("\n", "\r\n\r\n").trimEnd()}`), compile(text));
});
