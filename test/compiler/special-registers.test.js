// Registers that not every instruction can name, as PowerPC has them.
import { readFileSync } from "node:fs";
import test from "ava";
import { check, loadSelectors } from "tdgen";
import { scratchFile } from "../support/cli.js";

const FLAGS = readFileSync(new URL("flags.td", import.meta.url), "utf8");
const flagsWith = (t, extra) => scratchFile(t, "more.td", FLAGS + extra);

const countingFrom = (first) => `
def Some : RegisterClass<!dag(add, !foreach(n, !range(${first}, 32), Register<"r" # n, n>), ?)>;
def CLZ : RRR<30>, Instruction<"clz $d, $a", (outs Reg:$d), (ins Some:$a, 0:$b)>;
def : Computes<CLZ, [(set i32:$d, (ctlz $a))]>;`;
const COUNT = "define i32 @f(i32 %a) {\n%r = call i32 @llvm.ctlz.i32(i32 %a, i1 false)\nret i32 %r\n}";

test("an operand may lack the first register, if no convention lists that", async (t) => {
  const { flags } = await loadSelectors(flagsWith(t, countingFrom(1)));
  t.regex(flags.compile(COUNT), /clz r11, r3/);
});

test("a pattern that matches, but whose operand cannot be given, is named in the error", async (t) => {
  const { flags } = await loadSelectors(flagsWith(t, countingFrom(8)));
  t.throws(() => flags.compile(COUNT), {
    message: /more\.td:\d+ has the shape of \(i32 \(ctlz i32\)\), but no pattern or Move/,
  });
});

test("a sequence that passes a value in a register of no bank is unchecked, and not wrong", (t) => {
  const file = flagsWith(
    t,
    `def Counter : State<"ctr", 1, 32>;
     def MTCTR : JumpTo<"mtctr", 19>, Performs<[(set Counter, $a)]>;
     def BCTR : Far<7>, Instruction<"bctr", (outs), (ins 0:$to)>, Performs<[(jump Counter)]>;
     def ByCounter : Pat<(brind i32:$to), (sequence (MTCTR $to), (BCTR))>;`,
  );
  const [{ severity, notes }, ...others] = check(file, { only: "ByCounter" });
  t.deepEqual([severity, others], ["note", []]);
  t.regex(
    notes[0].message,
    /ByCounter is unchecked because its instructions pass a value in a register that is in no bank/,
  );
});
