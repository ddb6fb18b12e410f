// Reads a record's dag-valued `Inst`, and checks it against the record's text.

import { Bits, Dag, Def, type Value } from "../../../dsl/index.ts";
import { operandNames } from "../../../runtime/text/template.ts";
import { failAt } from "../records/record-fields.ts";
import type { ByteField, ByteKind } from "../types/bytecode.ts";

const operatorOf = ({ operator }: Dag): string => (operator instanceof Def ? operator.name : "");

/** Undefined if the processor lacks one of the operands. */
export function readFields(def: Def, kindOf: (operand: Def) => ByteKind | undefined): ByteField[] | undefined {
  const refuse = (message: string): never => failAt(def, "Inst", message);
  const fixed = (value: Value, width: Value): ByteField => {
    const number = value instanceof Bits ? value.toInteger() : value;
    if (typeof width !== "number" || width < 1 || width > 32)
      return refuse("a constant has 1 to 32 bits, or up to 64 if it is zero");
    if (typeof number !== "number" || number < 0 || number >= 2 ** width) {
      return refuse(`${number ?? "?"} does not fit in a field of ${width} bits`);
    }
    return { type: "fixed", value: number, width };
  };
  const operand = (value: Value, name: string | undefined, flag?: string): ByteField | undefined => {
    if (!(value instanceof Def) || name === undefined) return refuse("an operand in Inst is written Kind:$name");
    const kind = kindOf(value);
    return kind && { type: "operand", name, kind, flag };
  };
  const read = (value: Value, name: string | undefined): (ByteField | undefined)[] => {
    if (typeof value === "number") return [fixed(value, 8)];
    if (value instanceof Bits) return [fixed(value, value.width)];
    if (!(value instanceof Dag)) return [operand(value, name)];
    const { args, names } = value;
    const operator = operatorOf(value);
    if (operator === "ascend") return args.flatMap((each, index) => read(each, names[index]));
    if (operator === "fixed" && args.length === 2) {
      const [number, width] = args;
      const isWideZero = number === 0 && typeof width === "number" && width > 32 && width <= 64;
      return isWideZero ? [fixed(0, 32), fixed(0, width - 32)] : [fixed(number, width)];
    }
    if (operator === "first" && names[0]) return [{ type: "first", name: names[0], width: 0 }];
    if (operator === "when" && names[0]) return [operand(args[1], names[1], names[0])];
    return refuse("Inst is made of (ascend ...), (fixed value, width), (first $name) and (when $flag, Kind:$name)");
  };
  const fields = read(def.dag("Inst"), undefined);
  if (!fields.every((field) => field !== undefined)) return undefined;
  const operandIn = (some: readonly ByteField[], name: string): ByteKind | undefined =>
    some.flatMap((field) => (field.type === "operand" && field.name === name ? field.kind : []))[0];
  return fields.map((field, index) => {
    if (field.type === "operand" && field.flag && operandIn(fields.slice(0, index), field.flag)?.type !== "field") {
      refuse(`$${field.flag} must be an earlier number, as $${field.name} depends on it`);
    }
    if (field.type !== "first") return field;
    const kind = operandIn(fields.slice(index), field.name) ?? refuse(`$${field.name} must come after its first field`);
    return {
      ...field,
      width: firstWidth(kind) ?? refuse(`$${field.name} does not always start with a field of one width`),
    };
  });
}

/** The constant bytes that an instruction starts with. */
export function opcodeOf(def: Def): number[] {
  const flattened = (value: Value): readonly Value[] =>
    value instanceof Dag && operatorOf(value) === "ascend" ? value.args.flatMap(flattened) : [value];
  const opcode: number[] = [];
  for (const value of flattened(def.dag("Inst"))) {
    const byte = value instanceof Bits && value.width === 8 ? value.toInteger() : value;
    if (typeof byte !== "number") break;
    opcode.push(byte);
  }
  return opcode.length > 0 ? opcode : failAt(def, "Inst", "an instruction starts with a constant byte, its opcode");
}

function firstWidth(kind: ByteKind): number | undefined {
  if (kind.type === "constant") return Math.min(kind.numberType.width, 32);
  if (kind.type === "choice") return theOnly(kind.alternatives.map(firstWidth));
  if (kind.type !== "record") return kind.width;
  const [field] = kind.fields;
  if (field?.type === "operand") return firstWidth(field.kind);
  return field?.type === "fixed" ? field.width : undefined;
}

/** How many bits past a whole number of bytes it takes, if that is the same for all its values. */
export function oddBits(kind: ByteKind): number | undefined {
  if (kind.type === "constant") return kind.numberType.width % 8;
  if (kind.type === "choice") return theOnly(kind.alternatives.map(oddBits));
  if (kind.type === "list" && oddBits(kind.item) !== 0) return undefined;
  if (kind.type !== "record") return kind.width % 8;
  let total = 0;
  for (const field of kind.fields) {
    const bits = field.type === "operand" ? oddBits(field.kind) : field.type === "fixed" ? field.width : 0;
    if (bits === undefined || (field.type === "operand" && field.flag && bits !== 0)) return undefined;
    total += bits;
  }
  return total % 8;
}

function theOnly(values: readonly (number | undefined)[]): number | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

/** An operand in the text alone, or in the bytes alone, would be lost on the way. */
export function checkText(
  def: Def,
  texts: readonly string[],
  inBytes: ReadonlyMap<string, ByteKind>,
  inText: ReadonlyMap<string, ByteKind>,
  hasCheck: boolean,
): void {
  for (const [index, text] of texts.entries()) {
    const field = index === 0 ? "AsmString" : "AsmAliases";
    const named = operandNames(text);
    const unknown = named.find((name) => !inBytes.has(name) && !inText.has(name));
    if (unknown) failAt(def, field, `the text has $${unknown}, and Inst has no such operand`);
    const repeated = named.find((name, at) => named.indexOf(name) < at);
    if (repeated) failAt(def, field, `the text has $${repeated} twice`);
    for (const [name, { type }] of inBytes) {
      const mayBeLeftOut = (hasCheck && inText.size > 0) || (index > 0 && type === "field");
      if (!named.includes(name) && !mayBeLeftOut) failAt(def, field, `Inst has $${name}, and the text leaves it out`);
    }
  }
}
