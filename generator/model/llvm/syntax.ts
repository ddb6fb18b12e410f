// Joins an LLVM instruction's text, operands and fields. The text gains whatever it needs to show every field.
import type { Def } from "../../../dsl/index.ts";
import { MOST_SLOTS } from "../../../runtime/codec/types.ts";
import { didYouMean } from "../../../runtime/diagnostics/index.ts";
import { refuse } from "../records/allowances.ts";
import type { Processors } from "../records/features.ts";
import { failAt } from "../records/record-fields.ts";
import { heldBits } from "../types/bits.ts";
import type { Field, Form, Operand, Piece } from "../types/index.ts";
import type { LlvmEncoding } from "./encodings.ts";
import { BARE, type Wording } from "./meanings.ts";
import { methodsOf, type OperandKinds, operandName } from "./operands.ts";
import { type LlvmOperandEntry, readEntries, readTies } from "./signature.ts";

export interface LlvmSyntax extends Pick<Form, "operands" | "pieces" | "aliases"> {
  /** All of the record's operands, encoded or not. */
  readonly entries: readonly LlvmOperandEntry[];
  readonly ties: ReadonlyMap<string, string>;
  /** Of the operands that are not bare. */
  readonly wordings: ReadonlyMap<Operand, Wording>;
  /** The operand records that are left raw, and why. */
  readonly raw: ReadonlyMap<Def, string>;
  /** The operands that the text shows and no bit holds. */
  readonly unencoded: readonly LlvmOperandEntry[];
}

/** Most forms have no raw operand, and no wording. */
const NOTHING: ReadonlyMap<never, never> = new Map<never, never>();

const TOKEN = /\\(.)|\$(\$)|\$(\w+)|\$\{(\w+)(:[^}]*)?\}|[^\\$]+|./g;

/** Plain text, or an operand's name. */
export function tokensOf(text: string): { text: string; name?: string; modifier?: string }[] {
  const tokens = [];
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) {
    const { 0: literal, 1: escaped, 2: dollar, 3: plain, 4: braced, 5: modifier } = found;
    tokens.push({ text: escaped ?? dollar ?? literal, name: plain ?? braced, modifier });
  }
  return tokens;
}

export function appendText(pieces: Piece[], text: string): void {
  if (text === "") return;
  const last = pieces.at(-1);
  const earlier = last?.type === "text" && pieces.pop() ? last.text : "";
  pieces.push({ type: "text", text: earlier.endsWith(" ") ? earlier + text.trimStart() : earlier + text });
}

/** `text` follows the mnemonic, and `before` is the mnemonic's last character. */
export function readSyntax(
  encoding: LlvmEncoding,
  before: string,
  text: string,
  kinds: OperandKinds,
  group: Processors,
): LlvmSyntax {
  const builder = new SyntaxBuilder(encoding, before, kinds, group);
  for (const token of tokensOf(text)) {
    if (token.name === undefined) builder.text(token.text);
    else builder.reference(token.name, token.modifier);
  }
  return builder.finish();
}

class SyntaxBuilder {
  private readonly encoding: LlvmEncoding;
  private readonly before: string;
  private readonly kinds: OperandKinds;
  private readonly group: Processors;
  private readonly entries: readonly LlvmOperandEntry[];
  private readonly ties: ReadonlyMap<string, string>;
  private readonly pieces: Piece[] = [];
  private readonly operands = new Map<Field, Operand>();
  private raw: LlvmSyntax["raw"] = NOTHING;
  private readonly unencoded: LlvmOperandEntry[] = [];
  private wordings: LlvmSyntax["wordings"] = NOTHING;
  /** From the printed name of each register that is part of the text to its next name. */
  private otherNames: ReadonlyMap<string, string> = NOTHING;

  constructor(encoding: LlvmEncoding, before: string, kinds: OperandKinds, group: Processors) {
    this.encoding = encoding;
    this.before = before;
    this.kinds = kinds;
    this.group = group;
    this.entries = readEntries(encoding.def);
    this.ties = readTies(encoding.def);
  }

  text(text: string): void {
    appendText(this.pieces, text);
  }

  /** A modifier, as in `${address:short}`, is for the C++ printer. */
  reference(name: string, modifier?: string): void {
    const entry = this.entry(name);
    const field = this.field(name) ?? this.field(this.ties.get(name));
    const parts = entry && !field ? this.entries.filter(({ whole }) => whole === entry) : [];
    if (entry === undefined) {
      const message = `the text names no operand '${name}'${didYouMean(name, this.names())}`;
      refuse("unknown-operand", [this.encoding.def], "AsmString", message);
      this.text(`$${name}`);
    } else if (field !== undefined) {
      const operand = this.operand(field, entry, modifier);
      const wording = this.raw.has(entry.def) ? BARE : this.kinds.wording(entry.def);
      if (wording !== BARE) this.wordings = new Map(this.wordings).set(operand, wording);
      this.text(wording.before);
      const needsSpace = this.raw.has(entry.def) ? this.isJoined() : this.pieces.at(-1)?.type === "operand";
      if (needsSpace) this.text(" ");
      this.pieces.push({ type: "operand", operand });
      this.text(wording.after);
    } else if (parts.length > 0) {
      this.kinds.refuseIfSupplied(
        entry.def,
        parts.map((part) => operandName(part.def)),
      );
      this.raw = new Map(this.raw).set(entry.def, methodsOf(entry.def) || "its parts are printed in C++");
      this.text(`${this.isJoined() ? " " : ""}${name}(`);
      for (const [index, part] of parts.entries()) {
        if (index > 0) this.text(", ");
        this.reference(part.name);
      }
      this.text(")");
    } else {
      this.withoutBits(entry);
    }
  }

  finish(): LlvmSyntax {
    const { def, template, spare } = this.encoding;
    const options: Operand[] = [];
    for (const field of template.layout.fields) {
      if (this.operands.has(field)) continue;
      const usual = spare.get(field.name);
      const operand = usual === undefined ? this.unshown(field) : this.spare(field, usual);
      if (operand.optional) {
        options.push(operand);
      } else {
        this.text(` ${field.name}=`);
        this.pieces.push({ type: "operand", operand });
      }
    }
    const last = this.pieces.at(-1);
    if (last?.type === "text" && this.pieces.pop() && last.text.trim() !== "") this.text(last.text.trimEnd());
    if (options.length > 0) this.pieces.push({ type: "options", operands: options });
    if (template.layout.fields.length > MOST_SLOTS) failAt(def, "Inst", "it has too many fields");
    const { pieces, entries, ties, raw, unencoded, wordings, otherNames } = this;
    const renamed = (text: string): string => text.replace(/[^\s,()[\]{}]+/g, (word) => otherNames.get(word) ?? word);
    const otherText = (piece: Piece): Piece =>
      piece.type === "text" ? { ...piece, text: renamed(piece.text) } : piece;
    const aliases = otherNames.size > 0 ? [pieces.map(otherText)] : [];
    return { operands: [...this.operands.values()], pieces, aliases, entries, ties, raw, unencoded, wordings };
  }

  /** What is joined to its neighbour is a modifier, which shows nothing when it has no bits. */
  private withoutBits(entry: LlvmOperandEntry): void {
    const [register, other] = this.kinds.onlyNames(entry.def);
    if (other !== undefined) this.otherNames = new Map(this.otherNames).set(register, other);
    if (register === undefined) this.unencoded.push(entry);
    if (register !== undefined || !this.isJoined()) this.text(register ?? `raw<${operandName(entry.def)}>()`);
  }

  private operand(field: Field, entry: LlvmOperandEntry, modifier?: string): Operand {
    const known = this.operands.get(field);
    if (known) return known;
    const { def, whole, isOutput } = entry;
    const reason =
      (modifier && `it is printed with the modifier ${modifier}`) ||
      (whole && methodsOf(whole.def, ["EncoderMethod", "DecoderMethod"])) ||
      (this.field(`${field.name}_32`) && "it is wider than 32 bits");
    const held = heldBits(field.slices);
    const kind = this.kinds.kind(def, held, reason, this.group);
    const isRaw = typeof kind === "string";
    const operand = {
      name: field.name,
      kind: isRaw ? this.kinds.raw(def, held, this.entries) : kind,
      isOutput,
      implied: isRaw ? 0 : this.kinds.implied(def, kind, held),
    };
    if (isRaw) this.raw = new Map(this.raw).set(def, kind);
    this.operands.set(field, operand);
    return operand;
  }

  private unshown(field: Field): Operand {
    const { name } = field;
    const entry = this.entry(name);
    if (entry) return this.operand(field, entry);
    const def = this.encoding.bitsDef;
    // LLVM takes what is declared with `field` for a step in laying out the bits, and what it leaves unset for unset.
    if (def.has(name) && def.mayStayUnresolved(name)) return this.spare(field, 0);
    if (def.has(name)) {
      const message = `the field '${name}' has no operand of that name in '${def.name}'${didYouMean(name, this.names())}`;
      refuse("unbound-field", [def], name, message);
    }
    return this.bare(field, {});
  }

  /** The usual value can be left out, unless C++ has the last word on the instruction's bits. */
  private spare(field: Field, usual: number): Operand {
    if (this.encoding.def.string("PostEncoderMethod") !== "") return this.bare(field, {});
    const kind = this.kinds.bits(heldBits(field.slices), `${field.name}=`);
    return this.bare(field, { kind, optional: { default: usual, alwaysPrinted: false } });
  }

  private bare(field: Field, details: Partial<Operand>): Operand {
    const kind = this.kinds.bits(heldBits(field.slices));
    const operand = { name: field.name, kind, isOutput: false, implied: 0, ...details };
    this.operands.set(field, operand);
    return operand;
  }

  private isJoined(): boolean {
    const last = this.pieces.at(-1);
    return last?.type === "operand" || /[\w)\]]$/.test(last?.type === "text" ? last.text : this.before);
  }

  private entry(name: string): LlvmOperandEntry | undefined {
    return this.entries.find((entry) => entry.name === name);
  }

  private field(name: string | undefined): Field | undefined {
    return this.encoding.template.layout.fields.find((field) => field.name === name);
  }

  private names(): string[] {
    return this.entries.map(({ name }) => name);
  }
}
