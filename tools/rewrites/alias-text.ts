// Reads and prints the text of an alias or a pseudo-instruction.
import type { AliasRule } from "../../runtime/codec/rewrites.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { MOST_SLOTS, type Operand } from "../../runtime/operands/operand.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { type Parser, type Piece, parserOf, piecesOf, printPieces } from "../../runtime/operands/pieces.ts";
import type { RewriteMatcher, Variables } from "./matcher.ts";

const values = new Int32Array(MOST_SLOTS);

export class AliasText {
  readonly rule: AliasRule;
  /** Empty if its text starts with an operand or a mark. */
  readonly mnemonic: string;
  readonly names: readonly string[];
  /** Where the text of each operand started, when it was last read. */
  readonly starts: number[] = [];
  private readonly rewriter: RewriteMatcher;
  private readonly operands: readonly Operand[];
  private readonly pieces: readonly Piece[];
  private readonly parse: Parser;

  constructor(rule: AliasRule, rewriter: RewriteMatcher) {
    this.rule = rule;
    this.rewriter = rewriter;
    this.mnemonic = /^[\w.]+(?= |$)/.exec(rule.text)?.[0] ?? "";
    this.names = Object.keys(rule.operands);
    this.operands = Object.values(rule.operands);
    this.pieces = piecesOf(rule.text.slice(this.mnemonic.length), this.names, this.operands);
    this.parse = parserOf(
      this.pieces,
      this.operands.map((operand) => this.watched(operand)),
      true,
    );
  }

  /** Reads what follows the mnemonic, to the end of the line. */
  read(input: Input): Variables | undefined {
    if (!this.parse(input, values) || !input.expectEnd()) return undefined;
    return new Map(this.names.map((name, slot) => [name, this.rewriter.numberOf(this.operands[slot], values[slot])]));
  }

  print(out: Output, variables: Variables): boolean {
    for (const [slot, name] of this.names.entries()) {
      const field = this.rewriter.fieldOf(this.operands[slot], variables.get(name) ?? 0);
      if (field === undefined) return false;
      values[slot] = field;
    }
    return out.text(this.mnemonic) && printPieces(this.pieces, this.operands, out, values);
  }

  private watched(operand: Operand): Operand {
    return {
      measure: (value) => operand.measure(value),
      print: (out, value) => operand.print(out, value),
      parse: (input, into, slot) => {
        input.peek();
        this.starts[slot] = input.at;
        return operand.parse(input, into, slot);
      },
    };
  }
}
