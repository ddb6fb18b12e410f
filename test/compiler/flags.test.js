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
