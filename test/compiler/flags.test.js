import { fileURLToPath } from "node:url";
import test from "ava";
import { loadSelectors, loadSemantics } from "tdgen";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";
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
