// Reads the operands that are numbers.
import type { Def } from "../../../dsl/index.ts";
import { Input } from "../../../runtime/operands/input.ts";
import { NumberType as NumberReader } from "../../../runtime/operands/number-type.ts";
import { assemblyName, failAt, fieldValue, flag, intIn, intOr } from "../records/record-fields.ts";
import type { ImmediateKind, KindBase, LiteralKind, NamedValue, NumberType, OperandKind } from "../types/index.ts";

export function readImmediate(def: Def, base: KindBase): ImmediateKind {
  const width = intIn(def, "Width", 1, 32);
  const signed = flag(def, "Signed");
  const eitherSign = flag(def, "EitherSign");
  const scale = intIn(def, "Scale", -(2 ** 20), 2 ** 20) || failAt(def, "Scale", "Scale must not be 0");
  const bias = intIn(def, "Bias", -(2 ** 32), 2 ** 32);
  const held = [
    signed || eitherSign ? -(2 ** (width - 1)) : 0,
    (signed && !eitherSign ? 2 ** (width - 1) : 2 ** width) - 1,
  ];
  const [lowest, highest] = held.map((value) => value * scale + bias).sort((a, b) => a - b);
  const min = def.get("Min") === undefined ? lowest : intIn(def, "Min", lowest, highest);
  const max = def.get("Max") === undefined ? highest : intIn(def, "Max", min, highest);
  const style = { hex: flag(def, "Hex"), decimalUpTo: def.int("DecimalUpTo") };
  const [prefix, digits] = [assemblyName(def, "HexPrefix"), intIn(def, "HexDigits", 1, 16)];
  const hexStyle = prefix === "0x" && digits === 1 ? undefined : { prefix, digits };
  return { ...base, type: "immediate", width, signed, scale, bias, min, max, ...style, hexStyle };
}

export function readNumberType(def: Def): NumberType {
  const width = def.int("Width") === 64 ? 64 : intIn(def, "Width", 4, 32);
  const exponentBits = intIn(def, "ExponentBits", width === 64 ? 11 : 2, 11);
  return {
    width,
    exponentBits,
    fractionBits: intIn(def, "FractionBits", width === 64 ? 52 : 1, width - exponentBits - 1),
    integerWidth: intIn(def, "IntegerWidth", width === 64 ? 64 : 1, width),
    rounds: flag(def, "Rounds"),
  };
}

export function readLiteral(def: Def, base: KindBase, unless: readonly OperandKind[]): LiteralKind {
  const numberType = readNumberType(def.def("Type"));
  const size = def.int("Size") === 8 ? 8 : intIn(def, "Size", 1, 4);
  const limit = 8 * size < numberType.width ? 2 ** (8 * size) : Number.POSITIVE_INFINITY;
  const min = Math.max(intOr(def, "Min", -limit / 2), -limit / 2);
  const max = Math.min(intOr(def, "Max", limit - 1), limit - 1);
  const marker = fieldValue(def, "Marker");
  const [fractions, highHalf] = [flag(def, "Fractions"), flag(def, "HighHalf") || undefined];
  if (highHalf && (numberType.width !== 64 || size < 4))
    failAt(def, "HighHalf", "HighHalf is for a 64-bit type, in 4 or 8 bytes");
  return { ...base, type: "literal", numberType, marker, size, min, max, fractions, highHalf, unless };
}

export function requireNumbers(def: Def, type: NumberType, names: readonly NamedValue[]): void {
  const reader = new NumberReader(type.width, type.exponentBits, type.fractionBits, type.integerWidth);
  const input = Input.of(names.map(([text]) => text).join("\n"));
  for (const [text] of names) {
    if (!reader.read(input) || !input.atEnd()) failAt(def, "Members", `'${text}' is not a ${type.width}-bit number`);
    input.nextLine();
  }
}
