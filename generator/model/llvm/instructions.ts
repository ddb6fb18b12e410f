// Reads each of LLVM's instructions once for all processors, or for each group of them that has its own operand names.
import type { Def } from "../../../dsl/index.ts";
import type { Diagnostic } from "../../../runtime/diagnostics/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { EncodingTemplate } from "../encodings/templates.ts";
import type { Processors } from "../records/features.ts";
import { assignmentOfBit, originOf } from "../records/record-fields.ts";
import type { Form, Instruction, Piece, RawOperand } from "../types/index.ts";
import type { LlvmInstruction } from "./applications.ts";
import { llvmEffectsReader } from "./effects.ts";
import type { LlvmEncoding } from "./encodings.ts";
import { type FirstOfForm, findLostBits } from "./lost-bits.ts";
import { hasOwnParser, type OperandKinds, operandName } from "./operands.ts";
import { operandsKey, readText } from "./signature.ts";
import { type LlvmSyntax, readSyntax } from "./syntax.ts";

const NO_CONSTANTS: ReadonlyMap<string, number> = new Map();

export class LlvmInstructionReader {
  private readonly kinds: OperandKinds;
  private readonly readEffects: ReturnType<typeof llvmEffectsReader>;
  /** One string for each mnemonic, so that every table's look-ups compare pointers. */
  private readonly shared = memoize((mnemonic: string) => mnemonic);
  private readonly forms = new Map<EncodingTemplate, Map<string, Form & LlvmSyntax>>();
  private readonly raw = new Map<Def, { reason: string; uses: number }>();
  private readonly firsts: FirstOfForm[] = [];

  constructor(kinds: OperandKinds) {
    this.kinds = kinds;
    this.readEffects = llvmEffectsReader(kinds);
  }

  read(encoding: LlvmEncoding, priority: number, group: Processors): LlvmInstruction {
    const { def, bitsDef, template, opcode, order, spare } = encoding;
    const whole = readText(def);
    const word = this.shared(/^[^ $\\]*/.exec(whole)?.[0] ?? "");
    const [text, before] = [whole.slice(word.length), word.slice(-1).replace(/\w/, "a")];
    const key = `${before}${text}\n${priority} ${group} ${[...spare.values()]}\n${operandsKey(def)}`;
    const ofTemplate = remember(this.forms, template, () => new Map<string, Form & LlvmSyntax>());
    const form = remember(ofTemplate, key, () => {
      const syntax = readSyntax(encoding, before, text, this.kinds, group);
      const isReadInCpp =
        syntax.raw.size + syntax.unencoded.length > 0 ||
        def.string("AsmVariantName") !== "" ||
        syntax.entries.some((entry) => hasOwnParser(entry.def));
      const name = bitsDef.anonymous ? undefined : bitsDef.name;
      const { operands, pieces, aliases, entries, ties, wordings, raw, unencoded } = syntax;
      const { layout, fixed } = template;
      const constants = NO_CONSTANTS;
      this.firsts.push({ encoding, entries, unencoded });
      return {
        operands,
        pieces,
        aliases,
        entries,
        ties,
        wordings,
        raw,
        unencoded,
        layout,
        fixed,
        name,
        constants,
        priority,
        isReadInCpp,
      };
    });
    for (const [operand, reason] of form.raw) remember(this.raw, operand, () => ({ reason, uses: 0 })).uses++;
    const origin = originOf(def);
    const placedBy: Instruction["placedBy"] = (bit) => assignmentOfBit(bitsDef, "Inst", order[bit]);
    const instruction = {
      origin,
      encodingOrigin: bitsDef === def ? origin : originOf(bitsDef),
      placedBy,
      mnemonic: word,
      originalMnemonic: word,
      opcode,
      form,
      effects: this.readEffects(def, form),
    };
    if (before !== "a" || form.pieces[0]?.type !== "operand") return instruction;
    // An operand is part of the first word, as in "b$condition", so that is no mnemonic.
    const [pieces, ...aliases] = [form.pieces, ...form.aliases].map((each): Piece[] => [
      { type: "text", text: word },
      ...each,
    ]);
    return { ...instruction, mnemonic: "", originalMnemonic: "", form: { ...form, pieces, aliases } };
  }

  lostBits(exempt: readonly string[]): Diagnostic[] {
    return this.firsts.flatMap((first) => findLostBits(first, exempt, this.kinds));
  }

  /** The most used first. */
  rawOperands(): RawOperand[] {
    return Array.from(this.raw, ([def, usage]) => ({ name: operandName(def), origin: originOf(def), ...usage })).sort(
      (a, b) => b.uses - a.uses,
    );
  }
}
