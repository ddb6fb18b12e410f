import type { Operand, OperandNamer, Operands } from "../operands/operand.ts";
import { Options } from "../operands/options.ts";
import type { Output } from "../operands/output.ts";
import { type Parser, type Piece, parserOf, piecesOf, printPieces } from "../operands/pieces.ts";
import { type Form, type FormatLayout, type OperandList, reservedBits } from "./types.ts";

export interface FormDefinition extends Pick<Form, "mask" | "match" | "priority" | "suffix" | "fault"> {
  readonly layout: FormatLayout;
  readonly operands: OperandNamer;
  /** The text after the mnemonic, in which `$name` is an operand. */
  readonly text: string;
  /** Whether the text is an `OperandList`. */
  readonly isList?: boolean;
  /** Other texts, which are only read. */
  readonly aliases?: readonly string[];
}

interface Details extends Pick<Form, "operands" | "operandNames" | "textOrder" | "list" | "reserved"> {
  readonly slotNames: readonly string[];
  readonly pieces: readonly Piece[];
}

/** A form whose text follows a mnemonic. A run uses few of a processor's forms, so each is set up when it is met. */
export class PlainForm implements Form {
  readonly layout: FormatLayout;
  readonly mask: readonly number[];
  readonly match: readonly number[];
  readonly priority: number;
  readonly suffix: string | undefined;
  readonly fault: Form["fault"];
  readonly nameOperands: OperandNamer;
  readonly nameFields: Form["nameFields"];
  private readonly definition: FormDefinition;
  private known: Details | undefined = undefined;
  private parser: Parser | undefined = undefined;

  constructor(definition: FormDefinition) {
    this.layout = definition.layout;
    this.mask = definition.mask;
    this.match = definition.match;
    this.priority = definition.priority ?? 0;
    this.suffix = definition.suffix;
    this.fault = definition.fault;
    this.nameOperands = definition.operands;
    this.nameFields = definition.layout.nameFields;
    this.definition = definition;
  }

  get operands(): Operands {
    return this.details.operands;
  }

  get operandNames(): readonly string[] {
    return this.details.operandNames;
  }

  get textOrder(): readonly number[] {
    return this.details.textOrder;
  }

  get list(): OperandList | undefined {
    return this.details.list;
  }

  get reserved(): Int32Array {
    return this.details.reserved;
  }

  get parse(): Parser {
    this.parser ??= parserOf(this.details.pieces, this.operands, true);
    return this.parser;
  }

  get aliases(): Form["aliases"] {
    const { slotNames, operands } = this.details;
    return this.definition.aliases?.map((text) => parserOf(piecesOf(text, slotNames, operands), operands, true));
  }

  print(out: Output, values: Int32Array, operands = this.operands): boolean {
    return printPieces(this.details.pieces, operands, out, values);
  }

  private get details(): Details {
    this.known ??= this.setUp();
    return this.known;
  }

  private setUp(): Details {
    const named = new Map<string, Operand>(Object.entries(this.nameOperands((operand) => operand)));
    const operandNames = [...named.keys()];
    const slotNames = [...new Set([...this.layout.fields, ...operandNames])];
    const operands = slotNames.map((name) => named.get(name));
    const pieces = piecesOf(this.definition.text, slotNames, operands);
    const textOrder = operandNames.map((name) => slotNames.indexOf(name));
    const list = this.definition.isList ? listOf(pieces) : undefined;
    return { operands, operandNames, textOrder, list, reserved: reservedBits(this), slotNames, pieces };
  }
}

function listOf(pieces: readonly Piece[]): OperandList {
  const separators = pieces.filter((piece) => typeof piece === "string").slice(1);
  return {
    slots: pieces.filter((piece) => typeof piece === "number"),
    separators: separators.every((text) => text === ", ") ? undefined : separators,
    options: pieces.find((piece) => piece instanceof Options),
  };
}
