// Expands each family into its encodings: one for every shared format in whose column it has an opcode.

import type { Def, Records } from "../../../dsl/index.ts";
import { hex } from "../../../runtime/diagnostics/wording.ts";
import type { Findings } from "../../findings.ts";
import { failAt, intIn } from "../records/record-fields.ts";
import { heldBits } from "../types/bits.ts";
import type { Encoding } from "./encodings.ts";
import type { EncodingTemplate } from "./templates.ts";

interface SharedFormat {
  readonly template: EncodingTemplate;
  readonly column: number;
  readonly offset: number;
  readonly opcodeBits: number;
  readonly encodings: Encoding[];
}

export function readFamilies(
  records: Records,
  templateOf: (format: Def) => EncodingTemplate,
  findings: Findings,
): Encoding[] {
  const formats = new Map<Def, SharedFormat>();
  const read = (def: Def): SharedFormat => {
    if (!def.isA("SharedFormat")) failAt(def, undefined, `'${def.name}' is in a family, and must be a SharedFormat`);
    const template = templateOf(def);
    const [column, offset] = [intIn(def, "OpcodeColumn", 0, 1000), intIn(def, "OpcodeOffset", 0, 2 ** 30)];
    const format = { template, column, offset, opcodeBits: heldBits(template.layout.opcode), encodings: [] };
    formats.set(def, format);
    return format;
  };

  function expand(family: Def, instructions: readonly Def[]): void {
    if (!family.isA("Instruction"))
      failAt(family, undefined, `'${family.name}' is a Family, and must be an Instruction`);
    const opcodes = family.ints("Opcodes");
    for (const instruction of instructions) {
      for (const def of instruction.defs("Formats")) {
        const { template, column, offset, opcodeBits, encodings } = formats.get(def) ?? read(def);
        if (column >= opcodes.length)
          failAt(
            family,
            "Opcodes",
            `${template.layout.format} takes its opcode from column ${column}, which is missing`,
          );
        if (opcodes[column] < 0) continue;
        const opcode = opcodes[column] + offset;
        if (opcode >= 2 ** 31 || (opcode & ~opcodeBits) !== 0)
          failAt(family, "Opcodes", `the opcode ${hex(opcode)} does not fit in ${template.layout.format}`);
        encodings.push({ def, instruction, family, opcode, template });
      }
    }
  }

  // Tables list formats as they are first used, and the assembler prefers earlier ones, so variants come last.
  const families = records.derivedFrom("Family");
  findings.attemptEach(families, (family) => expand(family, [family]));
  findings.attemptEach(families, (family) => expand(family, family.defs("Variants")));
  const all: Encoding[] = [];
  for (const { encodings } of formats.values()) for (const encoding of encodings) all.push(encoding);
  return all;
}
