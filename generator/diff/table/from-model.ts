// A processor of the model as an encoder table.

import { hex } from "../../../runtime/diagnostics/wording.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { type Successor, successorOf } from "../../../tools/assembler/catalogue.ts";
import { namesOf } from "../../model/encodings/successors.ts";
import { operandsIn } from "../../model/operands/pieces.ts";
import { type ByteRecord, leadingBytes, withMnemonic } from "../../model/types/bytecode.ts";
import type {
  Choice,
  Field,
  Form,
  ImmediateKind,
  Layout,
  NamedValue,
  OperandKind,
  Piece,
  Processor,
  Slice,
  Syntax,
} from "../../model/types/index.ts";
import { swapBytes } from "./bits.ts";
import { TableBuilder } from "./builder.ts";
import { byteFormAdder, outlineOf } from "./from-bytecode.ts";
import { ruleAdder } from "./from-rules.ts";
import { recordDescriber } from "./from-stream.ts";
import type {
  EncoderTable,
  NumberChoice,
  TableChoice,
  TableField,
  TableInstruction,
  TableSlice,
  TableSyntax,
} from "./types.ts";
import { OMITTED_PICK, PART_PRIORITY } from "./types.ts";

/** Of a description in LLVM's classes: what a raw field is printed with, and the bits that nothing sets. */
const RAW_CLASS = /\braw<[^>]*>/g;
const RAW_LABEL = /\b(\w+)=(\$\{\1\})/g;
const UNSET = /^unset(_\d+)?$/;

export function encoderTable(processor: Processor): EncoderTable {
  const builder = new TableBuilder();
  const typeOf = memoize((kind: OperandKind): string =>
    builder.operandTypes.add(kind.name, { choices: choices(kind) }),
  );

  const addRules = ruleAdder(builder, typeOf);

  function choices(kind: OperandKind): TableChoice[] {
    switch (kind.type) {
      case "oneOf":
        return [
          ...(kind.choice ? [lookup(kind.alternatives, kind.choice)] : []),
          ...kind.alternatives.flatMap(choices),
        ];
      case "immediate":
        return [numberChoice(kind)];
      case "label":
        return [{ ...numberChoice(kind.offset), branch: [kind.unit, kind.base] }];
      case "names":
        return [{ kind: kind.isRegisters ? "registers" : "names", names: unsigned(kind.names) }];
      case "inlineConstants":
        return [{ kind: "names", names: unsigned(kind.names) }];
      case "registerRun": {
        const { prefix, count, encoding } = kind.file;
        return [{ kind: "run", prefix, count, encoding, length: kind.length, alignment: kind.alignment }];
      }
      case "literal": {
        const { marker, size, min, max } = kind;
        const limit = 2 ** (size * 8);
        return [
          {
            kind: "literal",
            marker,
            size,
            min: min > -limit / 2 ? min : undefined,
            max: max < limit - 1 ? max : undefined,
          },
        ];
      }
      case "hook":
        return [{ kind: "opaque", name: kind.exported }];
      case "compound": {
        const {
          match,
          printed,
          allIfNone,
          separators: [separator = " "],
        } = kind;
        const fields = kind.fields.map(tableField);
        return [{ kind: "compound", ...tableSyntax(kind), fields, match, printed, separator, allIfNone }];
      }
    }
  }

  function lookup(alternatives: readonly OperandKind[], { keys, picks }: Choice): TableChoice {
    return {
      kind: "lookup",
      keys: keys.map(({ name, width }) => [name, width]),
      alternatives: alternatives.map((kind) => typeOf(kind)),
      picks: picks.map((pick) => (pick === "omitted" ? OMITTED_PICK : pick ? alternatives.indexOf(pick) : -1)),
    };
  }

  function tableSyntax({ pieces, operands }: Syntax): TableSyntax {
    return {
      syntax: pieces.map(pieceText).join("").replace(RAW_LABEL, "$2"),
      operands: operands
        .filter(({ name }) => !UNSET.test(name))
        .map(({ name, kind, implied, optional }) => ({
          name,
          type: typeOf(kind),
          implied: implied >>> 0 || undefined,
          default: optional && optional.default >>> 0,
          alwaysPrinted: optional?.alwaysPrinted || undefined,
        })),
    };
  }

  const partFormats = new Set(processor.parts?.map(({ form }) => form.layout.format));
  const addLayout = memoize(({ format, size, bigEndian, opcode, fields }: Layout): string =>
    builder.layouts.add(format, {
      format,
      size,
      bigEndian,
      opcode: opcode.map(tableSlice),
      bundleBits: (!partFormats.has(format) && processor.bundles?.bundleBits) || undefined,
      fields: fields.map(tableField),
    }),
  );

  const [addByteForm, describeRecord] = [byteFormAdder(builder), recordDescriber(builder, typeOf)];

  /** The mnemonic and the opcode are the instruction's, and are compared there. */
  function addStream(name: string, form: Form, record: ByteRecord): string {
    const { constants, ...rest } = describeRecord({ ...record, texts: [withMnemonic(record.texts[0], "")] });
    const stream = { ...rest, constants: constants.slice(leadingBytes(record).length), priority: form.priority };
    return addByteForm(
      { record: name, format: form.layout.format, ...outlineOf(record) },
      { stream, rules: addRules(form) },
    );
  }

  function addForm(name: string, form: Form, priority: number): string {
    if (form.stream) return addStream(name, form, form.stream);
    const { size, bigEndian } = form.layout;
    const bits = (words: readonly number[]): string => {
      const inMemory = words.reduceRight((value, word) => (value << 32n) | BigInt(word >>> 0), 0n);
      return hex(bigEndian ? swapBytes(inMemory, size) : BigInt.asUintN(size * 8, inMemory));
    };
    return builder.forms.add(name, {
      layout: addLayout(form.layout),
      ...tableSyntax(form),
      mask: bits(form.fixed.mask),
      match: bits(form.fixed.match),
      priority,
      suffix: form.suffix || undefined,
      rules: addRules(form),
    });
  }

  const algebraic = isAlgebraic(processor);
  const parts = new Set(processor.parts);
  const formIds = new Map<Form, string>();
  const instructions = [...processor.instructions, ...parts].map((instruction): TableInstruction => {
    const { mnemonic, originalMnemonic, opcode, origin } = instruction;
    // The number of a record with no name changes with any edit above it.
    const record = origin.isAnonymous
      ? originalMnemonic + instruction.form.pieces.map(pieceText).join("")
      : origin.record;
    const form = remember(formIds, instruction.form, () =>
      addForm(record, instruction.form, parts.has(instruction) ? PART_PRIORITY : instruction.form.priority),
    );
    const rest = { record, opcode, form };
    if (instruction.form.stream && mnemonic === "") return { name: record, ...rest };
    if (algebraic || mnemonic === "") return { name: record, mnemonic, ...rest };
    return { name: mnemonic, ...(originalMnemonic !== mnemonic && { originalName: originalMnemonic }), ...rest };
  });
  const { name, undescribedFormats, aliases } = processor;
  return builder.finish(name, instructions, {
    undescribedFormats,
    aliases: [...aliases],
    successors: successorsOn(processor),
  });
}

/** Where much of the text starts with an operand, as `r0 = add(r1, r2)` does, a leading `if` is no name either. */
function isAlgebraic({ instructions, byteCode }: Processor): boolean {
  return !byteCode && instructions.filter(({ mnemonic }) => mnemonic === "").length > instructions.length / 4;
}

function successorsOn(processor: Processor): Successor[] {
  const { successors = [] } = processor;
  const printed = (name: string): string | undefined => namesOf(processor).get(name);
  const missing = new Set(successors.map(({ of }) => of).filter((name) => !printed(name)));
  return [...missing]
    .flatMap((name) => successorOf(name, successors, printed) ?? [])
    .map(({ of, use, caveat }) => ({ of, use, ...(caveat && { caveat }) }));
}

function numberChoice({ width, signed, scale, bias, min, max, hex, decimalUpTo }: ImmediateKind): NumberChoice {
  return { kind: "number", width, signed, scale, bias, min, max, hexAbove: hex ? decimalUpTo : undefined };
}

function pieceText(piece: Piece): string {
  if (piece.type === "text") return piece.text.replace(RAW_CLASS, "raw").replaceAll("$", "$$$$");
  let text = "";
  for (const { name } of operandsIn(piece)) if (!UNSET.test(name)) text += `\${${name}}`;
  return text;
}

const unsigned = (names: readonly NamedValue[]): [string, number][] =>
  names.map(([name, value]) => [name, value >>> 0]);
const tableSlice = ({ from, to, width }: Slice): TableSlice => [from, to, width];
const tableField = ({ name, slices }: Field): TableField => ({ name, slices: slices.map(tableSlice) });
