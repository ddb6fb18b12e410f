import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import test from "ava";
import { check, loadSelectors, loadSemantics } from "tdgen";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";
import { scratchFile } from "../support/cli.js";
import { SAMPLES } from "./support/samples.js";

const description = fileURLToPath(new URL("flags.td", import.meta.url));
const { flags } = await loadSelectors(description);
const semantics = loadSemantics(description);

for (const { name, text, result } of SAMPLES)
  test(`${name} gives lli's result on a processor with a flag`, (t) => {
    const { codec } = flags.patterns;
    const emulator = new Emulator(codec, semantics);
    const code = flags.compile(text, { verify: true });
    const thread = loadFlatBinary(emulator, codec.assemble(`jal check\nhalt\n${code}`).bytes);
    emulator.run(thread);
    t.is(Number(thread.get("r", 11)), result);
  });

test("check follows a bank's registers to a file of another name", (t) => {
  const plain = `${readFileSync(description, "utf8")}\ndef : Pat<(i32 0), (Zero)>;`;
  const renamed = plain
    .replace(
      'def Reg : RegisterClass<(add RegisterFile<"r", 32>)>;',
      `foreach i = 0...31 in
         def G#i : Register<"q" # i, i> { let AltNames = ["r" # i]; let InFile = "g"; let IndexInFile = i; }
       def Reg : RegisterClass<!dag(add, !foreach(i, !range(32), !cast<Register>("G" # i)), ?)>;`,
    )
    .replace(/(State|ZeroRegister)<"r"/g, '$1<"g"');
  const messages = (text) => check(scratchFile(t, "flags.td", text)).map(({ message }) => message);
  t.deepEqual(messages(renamed), messages(plain));
});
