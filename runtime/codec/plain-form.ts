import type { OperandNamer, Operands } from "../operands/operand.ts";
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

interface Details extends Pick<Form, "operands" | "operandNames" | "textOrder"> {
  readonly slotNames: readonly string[];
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
  private knownPieces: readonly Piece[] | undefined = undefined;
  private knownList: OperandList | undefined = undefined;
  private reservedBits: Int32Array | undefined = undefined;
  private parser: Parser | undefined = undefined;
  private aliasParsers: Form["aliases"] = undefined;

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
    if (this.definition.isList) this.knownList ??= listOf(this.pieces);
    return this.knownList;
  }

  get reserved(): Int32Array {
    this.reservedBits ??= reservedBits(this);
    return this.reservedBits;
  }

  get parse(): Parser {
    this.parser ??= this.parserOf(undefined);
    return this.parser;
  }

  get aliases(): Form["aliases"] {
    this.aliasParsers ??= this.definition.aliases?.map((text) => this.parserOf(text));
    return this.aliasParsers;
  }

  print(out: Output, values: Int32Array, operands = this.operands): boolean {
    return printPieces(this.pieces, operands, out, values);
  }

  private get pieces(): readonly Piece[] {
    this.knownPieces ??= this.piecesOf(this.definition.text);
    return this.knownPieces;
  }

  private piecesOf(text: string): Piece[] {
    return piecesOf(text, this.details.slotNames, this.operands);
  }

  private get details(): Details {
    this.known ??= this.setUp();
    return this.known;
  }

  /** For another text, or its own. Most lines are read by a `ListReader`, so it is put together on its first call. */
  private parserOf(alias: string | undefined): Parser {
    let parser: Parser | undefined;
    return (input, values) => {
      parser ??= parserOf(alias === undefined ? this.pieces : this.piecesOf(alias), this.operands, true);
      return parser(input, values);
    };
  }

  private setUp(): Details {
    const named = this.nameOperands((operand) => operand);
    const operandNames = Object.keys(named);
    const { fields } = this.layout;
    const slotNames = fields.concat(operandNames.filter((name) => !fields.includes(name)));
    const operands = slotNames.map((name) => (operandNames.includes(name) ? named[name] : undefined));
    const textOrder = operandNames.map((name) => slotNames.indexOf(name));
    return { operands, operandNames, textOrder, slotNames };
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
