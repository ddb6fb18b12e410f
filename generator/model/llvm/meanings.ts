// The operand kinds that a supplement's `OperandMeaning` records stand for.
import type { Def } from "../../../dsl/index.ts";
import { assemblyName, assemblyText, failAt, flag, intIn } from "../records/record-fields.ts";
import type { ImmediateKind, KindBase, NamedValue, OperandKind } from "../types/index.ts";
import { numberKind, rawKind } from "./raw.ts";

/** The text that LLVM's printer puts around an operand, and the value for which it prints none of it. */
export interface Wording {
  readonly before: string;
  readonly after: string;
  readonly omitted?: number;
}

export const BARE: Wording = { before: "", after: "" };

/** The first meaning that has a key for one of `names`. */
export function meaningFinder(meanings: readonly Def[]): (names: readonly string[]) => Def | undefined {
  const patternOf = (key: string): string => key.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*");
  const patterns = meanings.map((def) => new RegExp(`^(?:${def.strings("Keys").map(patternOf).join("|")})$`));
  return (names) => meanings.find((_, index) => names.some((name) => patterns[index].test(name)));
}

export function readWording(def: Def): Wording {
  const [before, after] = ["Before", "After"].map((field) => assemblyText(def, field, def.string(field)));
  return { before, after, omitted: def.get("Omitted") === undefined ? undefined : intIn(def, "Omitted", 0, 2 ** 31) };
}

export function readNumber(def: Def, base: KindBase, held: number): ImmediateKind {
  const scale = intIn(def, "Scale", -(2 ** 20), 2 ** 20) || failAt(def, "Scale", "Scale must not be 0");
  const number = numberKind(base, held, flag(def, "Signed"), scale, intIn(def, "Bias", -(2 ** 32), 2 ** 32));
  return { ...number, hex: def.has("Hex") && flag(def, "Hex") };
}

/** For any meaning but a register's. `namedValues` are an `AsRecordNames`'s. A string says why it does not suit the field. */
export function readMeaning(
  def: Def,
  base: KindBase,
  held: number,
  namedValues: readonly NamedValue[],
): OperandKind | string {
  const part = (suffix: string): KindBase => ({ ...base, name: `${base.name}_${suffix}` });
  if (def.isA("AsLabel")) {
    const offset = readNumber(def, part("offset"), held);
    if (offset.gaps !== 0) return "its field leaves out bits of the distance";
    return { ...base, type: "label", offset, unit: offset.scale, base: offset.bias };
  }
  if (def.isA("AsNumber") && def.get("RawAbove") !== undefined) {
    const number = readNumber(def, part("number"), held);
    const max = intIn(def, "RawAbove", 0, 2 ** 32) * number.scale + number.bias;
    const alternatives = [{ ...number, max: Math.min(max, number.max) }, rawKind(part("raw"), "raw", held)];
    return { ...base, type: "oneOf", alternatives };
  }
  if (def.isA("AsNumber")) return numberRanges(def, readNumber(def, base, held));
  const named = (kind: KindBase, all: readonly NamedValue[]): OperandKind => {
    const names = all.filter(([text, value]) => text !== "" && (value & ~held) === 0);
    return { ...kind, type: "names", isRegisters: false, names };
  };
  if (def.isA("AsWords")) {
    const words = def
      .strings("Words")
      .map((word, value): NamedValue => [word && assemblyName(def, "Words", word), value]);
    return named(base, words);
  }
  if (!def.isA("AsRecordNames")) failAt(def, undefined, "use one of the prelude's subclasses of OperandMeaning");
  const description = "a name or a number";
  const names = named({ ...part("names"), description }, namedValues);
  const number = { ...numberKind(part("number"), held), hex: flag(def, "Hex") };
  return { ...base, description, type: "oneOf", alternatives: [names, number] };
}

/** Where zero is left out or negative numbers wrap, those below zero are a range of their own. */
function numberRanges(def: Def, number: ImmediateKind): OperandKind {
  const least = flag(def, "NonZero") ? Math.abs(number.scale) : 0;
  const wrap = 2 ** intIn(def, "WrapsAt", 0, 32);
  if (least === 0 && wrap === 1) return number;
  const positive = { ...number, min: Math.max(number.min, least) };
  if (number.min >= 0) return positive;
  const shift = wrap === 1 ? 0 : wrap;
  const [min, max] = [number.min + shift, shift - Math.abs(number.scale)];
  const negative = { ...number, name: `${number.name}_negative`, bias: number.bias + shift, min, max };
  const { name, origin } = number;
  const description = `a number from ${positive.min} to ${positive.max} or from ${min} to ${max}`;
  const alternatives = [{ ...positive, name: `${name}_positive` }, negative];
  return { name, origin, description, type: "oneOf", alternatives };
}
