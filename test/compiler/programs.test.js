import test from "ava";
import { range, xorshift } from "../support/random.js";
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

test("any bits of a wide integer that is shifted twice are those that BigInt gives", (t) => {
  const { below, pick } = xorshift(1);
  for (let round = 0; round < 10; round++) {
    const bytes = range(32, () => below(256));
    const memory = bytes.reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    let sum = 0n;
    const steps = range(20, (at) => {
      const [bits, kept] = [pick([65, 72, 97, 128, 176, 256]), pick([1, 8, 13, 32])];
      const [up, down, op] = [below(2) * below(bits), below(bits), pick(["lshr", "ashr"])];
      const raised = (op === "ashr" ? BigInt.asIntN : BigInt.asUintN)(bits, memory << BigInt(up));
      sum = BigInt.asUintN(32, 3n * sum + BigInt.asUintN(kept, raised >> BigInt(down)));
      return `%whole${at} = load i256, ptr @memory, align ${pick([1, 4])}
        %x${at} = ${bits === 256 ? "bitcast" : "trunc"} i256 %whole${at} to i${bits}
        %raised${at} = shl i${bits} %x${at}, ${up}
        %lowered${at} = ${op} i${bits} %raised${at}, ${down}
        %field${at} = trunc i${bits} %lowered${at} to i${kept}
        %word${at} = ${kept === 32 ? "bitcast" : "zext"} i${kept} %field${at} to i32
        %triple${at} = mul i32 ${at === 0 ? 0 : `%sum${at - 1}`}, 3
        %sum${at} = add i32 %triple${at}, %word${at}`;
    });
    const text = `@memory = global [32 x i8] [${bytes.map((byte) => `i8 ${byte}`).join(", ")}], align 4
      define i32 @check() {\n${steps.join("\n")}\nret i32 %sum19\n}`;
    t.is(runCheck(text).result, Number(sum));
  }
});
