import test from "ava";
import { check, loadSelectors } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { FLAGS, runnerFor } from "./support/flags.js";
import { SAMPLES } from "./support/samples.js";

for (const { name, text, result } of SAMPLES)
  test(`${name} gives lli's result on a processor with a flag`, async (t) => {
    t.is(Number((await runnerFor(t, FLAGS))(text)(11)), result);
  });

test("check follows a bank's registers to a file of another name", (t) => {
  const plain = `${FLAGS}\ndef : Pat<(i32 0), (Zero)>;
    def SPOIL : RRR<20>, Instruction<"spoil $d, $a", (outs Reg:$d), (ins Reg:$a, 0:$b)>,
                Performs<[(set $d, (not $a)), (set (R 7), 0)]>;
    def : Pat<(not i32:$a), (SPOIL $a)>;`;
  const renamed = plain
    .replace(
      'def Reg : RegisterClass<(add RegisterFile<"r", 32>)>;',
      `foreach i = 0...31 in
         def G#i : Register<"q" # i, i> { let AltNames = ["r" # i]; let InFile = "g"; let IndexInFile = i; }
       def Reg : RegisterClass<!dag(add, !foreach(i, !range(32), !cast<Register>("G" # i)), ?)>;`,
    )
    .replace(/(State|ZeroRegister)<"r"/g, '$1<"g"');
  const messages = (text) => check(scratchFile(t, "flags.td", text)).map(({ message }) => message);
  const expected = messages(plain);
  t.regex(expected[0], /changes/);
  t.deepEqual(
    messages(renamed),
    expected.map((message) => message.replace(/\br\b/, "g")),
  );
});

test("an alias that a pattern gives may have a plain $ in its text", async (t) => {
  const text = FLAGS.replace(
    "def : Pat<(call i32:$to),          (JALR $to)>;",
    `def CallAt : InstAlias<"call \\\\$ra, $a", (JALR $a), 0>;
     def : Pat<(call i32:$to), (CallAt $to)>;`,
  );
  const { flags } = await loadSelectors(scratchFile(t, "flags.td", text));
  const { codec } = flags.patterns;
  t.regex(flags.compile("define void @f(ptr %g) {\ncall void %g()\nret void\n}"), /^\tcall \$ra, r3$/m);
  t.deepEqual(codec.assemble("call $ra, r3").bytes, codec.assemble("jalr r3").bytes);
});

// These are the fences of llc's code for PowerPC: sync, lwsync and isync.
test("a seq_cst access follows a full fence, and the others only what they need", async (t) => {
  const fences = `
    def SYNC : Far<7>, Instruction<"sync $to", (outs), (ins Unsigned<26>:$to)>;
    def : Pat<(atomic_fence imm:$ordering, imm), (SYNC $ordering)>;
    def : Pat<(i32 (atomic_load i32:$at, 0, 0, imm)), (LWZ $at, 0)>;
    def : Pat<(atomic_store i32:$value, i32:$at, 0, 0, imm), (SW $value, $at, 0)>;`;
  const { flags } = await loadSelectors(scratchFile(t, "flags.td", FLAGS + fences));
  const steps = (access) =>
    flags.compile(`define void @f(ptr %at) {\n${access}, align 4\nret void\n}`).match(/sync \d|lwz|sw/g);
  t.deepEqual(steps("%x = load atomic i32, ptr %at seq_cst"), ["sync 4", "lwz", "sync 1"]);
  t.deepEqual(steps("%x = load atomic i32, ptr %at acquire"), ["lwz", "sync 1"]);
  t.deepEqual(steps("store atomic i32 1, ptr %at seq_cst"), ["sync 4", "sw"]);
  t.deepEqual(steps("store atomic i32 1, ptr %at release"), ["sync 2", "sw"]);
});
