import type { Input } from "./input.ts";
import { hasParts, type OperandMeaning } from "./meaning.ts";
import {
  type Context,
  INVALID,
  meaningOf,
  measureAll,
  type Operand,
  type OperandNamer,
  spellingOf,
} from "./operand.ts";
import type { OptionsStyle } from "./options.ts";
import type { Output } from "./output.ts";
import { type Parser, type Piece, parserOf, piecesOf, printPieces } from "./pieces.ts";

export interface CompoundDefinition extends OptionsStyle {
  readonly operands: OperandNamer;
  /** `$name` is an operand. */
  readonly text: string;
  /** False for a spelling that is only read. */
  readonly printed?: boolean;
  /** Whether its meaning names its operand even if it has only one. */
  readonly isNamed?: boolean;
  pack(values: Int32Array): number;
  unpack(value: number, values: Int32Array): void;
}

interface CompoundParts {
  readonly names: readonly string[];
  readonly operands: readonly Operand[];
  readonly pieces: readonly Piece[];
  /** The values of its operands. */
  readonly parts: Int32Array;
}

/**
 * An operand whose value is packed from the values of other operands. It never prints or reads nothing.
 * It means its operands by name, or what its operand means if it has only one.
 */
export class Compound implements Operand {
  private readonly definition: CompoundDefinition;
  private known: CompoundParts | undefined = undefined;
  private parser: Parser | undefined = undefined;

  constructor(definition: CompoundDefinition) {
    this.definition = definition;
  }

  measure(value: number): number {
    const { operands, parts } = this.details;
    return this.unpack(value) ? measureAll(operands, parts) : INVALID;
  }

  print(out: Output, value: number): boolean {
    const start = out.length;
    const { pieces, operands, parts } = this.details;
    return this.unpack(value) && printPieces(pieces, operands, out, parts) && out.length > start;
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    input.peek();
    const start = input.at;
    const { pieces, operands, parts } = this.details;
    this.parser ??= parserOf(pieces, operands);
    if (!this.parser(input, parts) || input.at === start) return false;
    values[slot] = this.definition.pack(parts);
    return true;
  }

  meaning(value: number, context: Context): OperandMeaning | undefined {
    if (this.measure(value) === INVALID) return undefined;
    const { operands, parts } = this.details;
    const meanings = operands.map((operand, slot) => meaningOf(operand, parts[slot], context));
    if (meanings.includes(undefined)) return undefined;
    if (this.isWrapper) return meanings[0];
    return this.definition.operands(() => meanings.shift() as OperandMeaning);
  }

  spell(meaning: OperandMeaning, context: Context): string | undefined {
    const { names, operands, pieces } = this.details;
    if (this.definition.printed === false) return undefined;
    const named = this.isWrapper ? { [names[0]]: meaning } : meaning;
    if (!hasParts(named) || Object.keys(named).some((name) => !names.includes(name))) return undefined;
    const texts = operands.map((operand, slot) => spellingOf(operand, named[names[slot]] ?? null, context));
    if (texts.includes(undefined)) return undefined;
    const spelt = (piece: Piece): string | undefined => {
      if (typeof piece !== "object") return typeof piece === "string" ? piece : texts[piece];
      return ` ${piece.slots.flatMap((slot) => texts[slot] || []).join(piece.separator)}`;
    };
    return pieces.map(spelt).join("").trim();
  }

  private get isWrapper(): boolean {
    return this.details.names.length === 1 && !this.definition.isNamed;
  }

  private get details(): CompoundParts {
    if (this.known !== undefined) return this.known;
    const { definition } = this;
    const named = definition.operands((operand) => operand);
    const [names, operands] = [Object.keys(named), Object.values(named)];
    const pieces = piecesOf(definition.text, names, operands, definition);
    this.known = { names, operands, pieces, parts: new Int32Array(names.length) };
    return this.known;
  }

  private unpack(value: number): boolean {
    const { definition } = this;
    const { parts } = this.details;
    definition.unpack(value, parts);
    return definition.printed !== false && definition.pack(parts) === value;
  }
}
