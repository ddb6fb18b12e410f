// tdgen on one instruction at a time.

import { DiagnosticError } from "tdgen/runtime";
import { toBytes, toCode } from "../../support/words.js";

export const codecOf = async (processor) => (await import(`tdgen/amdgpu/${processor}`)).default;

export async function ours(processor) {
  const codec = await codecOf(processor);
  let known;
  return {
    codec,
    /** The `code` for a text, or the first `error`. */
    assemble(text) {
      try {
        return { code: toCode(codec.assemble(text).bytes) };
      } catch (error) {
        if (!(error instanceof DiagnosticError)) throw error;
        return { error: error.diagnostics[0].message };
      }
    },
    /** The same, but it does not look for a name near an unknown mnemonic, which would take most of a sweep's time. */
    assembleKnown(text) {
      known ??= new Set(codec.encoder.mnemonics);
      return known.has(text.split(" ", 1)[0]) ? this.assemble(text) : { error: "unknown" };
    },
    /** The first line for some code. */
    disassemble(code) {
      return codec.disassemble(toBytes(code)).split("\n", 1)[0];
    },
  };
}
