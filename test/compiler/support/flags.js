// The processor of flags.td and its variants: compiles for them, and runs the code.
import { readFileSync } from "node:fs";
import { loadSelectors, loadSemantics } from "tdgen";
import { Emulator, loadFlatBinary } from "tdgen/runtime/emulator";
import { scratchFile } from "../../support/cli.js";

export const FLAGS = readFileSync(new URL("../flags.td", import.meta.url), "utf8");

/** With registers, addresses and stack slots of another size. */
export const withWords = (bits) =>
  FLAGS.replaceAll("i32", `i${bits}`)
    .replace(/(?<=State<"r", 32, |"memory", |PointerBits = \[|WordBits = |RegisterBank<"r", )32/g, bits)
    .replace(/(?<=setule |StackSlot = |VaListSize = |\$list, 0, )4/g, bits / 8);

const loaded = new Map();
async function load(file) {
  return { semantics: loadSemantics(file), selector: (await loadSelectors(file)).flags };
}

/** Gives a function that calls a module's `@check`, beside some assembly. That gives one that reads the registers. */
export async function runnerFor(t, description) {
  if (!loaded.has(description)) loaded.set(description, load(scratchFile(t, "flags.td", description)));
  const { selector, semantics } = await loaded.get(description);
  const { codec } = selector.patterns;
  return (text, assembly = "") => {
    const emulator = new Emulator(codec, semantics);
    const code = `jal check\nhalt\n${assembly}\n${selector.compile(text, { verify: true })}`;
    const thread = loadFlatBinary(emulator, codec.assemble(code).bytes);
    emulator.run(thread);
    return (index) => thread.get("r", index);
  };
}
