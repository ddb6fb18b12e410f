// Declares the runtime object for each operand kind.
import { memoizeWeakly, remember } from "../../runtime/memo.ts";
import { isChoice } from "../model/operands/choices.ts";
import type { CompoundKind, HookKind, ImmediateKind, NumberType, Operand, OperandKind } from "../model/types/index.ts";
import { isFlag, wordsOf } from "../model/types/tags.ts";
import { choiceArguments, tagArguments } from "./choices.ts";
import { Code, type Data, hex, properties } from "./code.ts";
import type { Declarations, Reference } from "./declarations.ts";
import { template } from "./render.ts";
import { extract, or, place } from "./shifts.ts";
import { namerOf, templateOf } from "./syntax.ts";
import compoundTemplate from "./templates/compound.hbs";
import hookTemplate from "./templates/hook.hbs";
import instanceTemplate from "./templates/instance.hbs";

export const renderInstance = template<{ className: string; args: Data[] }>(instanceTemplate);
const renderCompound = template<Data>(compoundTemplate);
const renderHook = template<Data>(hookTemplate);

export class OperandEmitter {
  private readonly declarations: Declarations;
  private readonly hookPath: (module: string) => string;
  private readonly kinds = new Map<OperandKind, Reference>();
  private readonly operands = new Map<OperandKind, Map<string, Reference>>();

  constructor(declarations: Declarations, hookPath: (module: string) => string) {
    this.declarations = declarations;
    this.hookPath = hookPath;
  }

  operand(operand: Operand): Reference {
    const { kind, implied, optional } = operand;
    const hint = nameOf(kind);
    const required = (): Reference =>
      implied === 0
        ? this.kind(kind)
        : this.declarations.use(
            this.instance(`Implied_${hint}`, "Implied", () => [this.kind(kind), new Code(hex(implied))]),
          );
    if (!optional) return required();
    const variants = remember(this.operands, kind, () => new Map<string, Reference>());
    const settings = [optional.default, optional.alwaysPrinted, ...(optional.mandatory ? [true] : [])];
    const declared = remember(variants, `${implied} ${settings}`, () =>
      isFlag(operand)
        ? this.instance(`Flag_${hint}`, "Flag", () => [required()])
        : this.instance(`Optional_${hint}`, "Optional", () => [required(), ...settings]),
    );
    return this.declarations.use(declared);
  }

  tally(kind: OperandKind): Reference {
    return this.declarations.use(this.instance(`Tally_${nameOf(kind)}`, "Tally", () => [this.kind(kind)]));
  }

  private kind(kind: OperandKind): Reference {
    return this.declarations.use(remember(this.kinds, kind, () => this.declare(kind)));
  }

  private declare(kind: OperandKind): Reference {
    const name = nameOf(kind);
    const { description, relocations } = kind;
    const functions = relocations?.filter(({ countsFrom }) => countsFrom) ?? [];
    if (functions.length > 0) {
      const others = relocations?.filter((rule) => !functions.includes(rule));
      const plain = { ...kind, name: `${kind.name}_number`, relocations: undefined };
      const bare = others?.length ? { ...kind, name: `${kind.name}_bare`, relocations: others } : plain;
      return this.instance(name, "WithFunctions", () => [this.kind(bare), this.kind(plain), functions]);
    }
    if (relocations !== undefined) {
      const plain = { ...kind, name: `${kind.name}_number`, relocations: undefined };
      return this.instance(name, "Relocatable", () => [this.kind(plain), relocations, kind.type === "literal"]);
    }
    switch (kind.type) {
      case "immediate":
        return this.instance(name, "Immediate", () => [immediateOptions(kind)]);
      case "label":
        return this.instance(name, "Label", () => [
          this.kind(kind.offset),
          { unit: kind.unit, base: kind.base, needsSymbol: kind.needsSymbol },
        ]);
      case "names":
        return this.instance(name, kind.runLength === undefined ? "Names" : "RegisterNames", () => [
          description || listed(kind.names.map(([text]) => text)),
          kind.names,
          ...((kind.runLength ?? 1) > 1 ? [kind.runLength] : []),
        ]);
      case "registerRun": {
        const { file, length, alignment } = kind;
        return this.instance(name, "RegisterRun", () => [description, { ...file, length, alignment }]);
      }
      case "oneOf":
        if (isChoice(kind))
          return this.instance(name, "Choice", () => choiceArguments(kind, kind.choice, (each) => this.kind(each)));
        return this.instance(name, "OneOf", () => [
          description,
          kind.alternatives.map((each) => this.kind(each)),
          ...tagArguments(kind),
        ]);
      case "inlineConstants":
        return this.instance(name, "InlineConstants", () => [this.numberType(kind.numberType), kind.names]);
      case "literal":
        return this.instance(name, "Literal", () => {
          const { marker, size, fractions, highHalf } = kind;
          const [min, max] = [kind.min, kind.max].map((bound) => (Number.isFinite(bound) ? bound : undefined));
          const unless = kind.unless.map((other) => this.kind(other));
          return [this.numberType(kind.numberType), { marker, size, min, max, fractions, highHalf, unless }];
        });
      case "compound":
        return this.declarations.declare(name, renderCompound, () => this.compoundView(kind));
      case "hook":
        return this.hook(name, kind, "Operand");
    }
  }

  private numberType({ width, exponentBits, fractionBits, integerWidth, rounds }: NumberType): Reference {
    const args = (): Data[] => [width, exponentBits, fractionBits, integerWidth, ...(rounds ? [] : [false])];
    return this.declarations.use(
      this.instance(
        `Number${width}_E${exponentBits}M${fractionBits}${integerWidth < width ? `_I${integerWidth}` : ""}`,
        "NumberType",
        args,
      ),
    );
  }

  private compoundView(kind: CompoundKind): Data {
    const { fields, operands, pieces, separators, allIfNone, match, printed, isNamed } = kind;
    const slices = operands.map(({ name }) => fields.find((field) => field.name === name)?.slices ?? []);
    const placed = slices.flatMap((ofSlot, slot) => ofSlot.map((slice) => place(`v[${slot}]`, slice)));
    return {
      details: properties({
        text: templateOf(pieces),
        printed: printed ? undefined : false,
        separators: separators.join() === " " ? undefined : separators,
        allIfNone: allIfNone || undefined,
        isNamed,
      }),
      operands: namerOf(operands, (operand) => this.operand(operand)),
      pack: or(match === 0 ? placed : [String(match), ...placed]),
      unpack: slices.map((ofSlot) => or(ofSlot.map((slice) => extract("value", slice)))),
    };
  }

  /** `type` is the runtime's that the hook must have. */
  hook(hint: string, { module, exported }: Pick<HookKind, "module" | "exported">, type: string): Reference {
    return this.declarations.declare(hint, renderHook, () => ({ module: this.hookPath(module), exported, type }));
  }

  instance(hint: string, className: string, args: () => Data[]): Reference {
    return this.declarations.declare(hint, renderInstance, () => ({ className, args: args() }));
  }
}

/** A record's own name, or for an anonymous one the most telling things about it. */
export const nameOf = memoizeWeakly((kind: OperandKind): string => {
  if (!kind.origin.isAnonymous) return kind.name;
  switch (kind.type) {
    case "immediate": {
      const scale = kind.scale === 1 ? "" : `x${Math.abs(kind.scale)}`;
      const isNarrowed = (kind.max - kind.min) / Math.abs(kind.scale) + 1 < 2 ** kind.width;
      const range = isNarrowed ? `_${kind.min}to${kind.max}`.replaceAll("-", "minus") : "";
      return `${kind.signed ? "S" : "U"}${kind.width}${scale}${range}`;
    }
    case "registerRun":
      return `${kind.name}_${kind.file.prefix}${kind.length === 1 ? "" : `x${kind.length}`}`;
    case "names":
      return kind.isRegisters ? `${kind.name}_named` : kind.names[0][0];
    case "compound":
      return withPart(kind.tag || wordsOf(kind) || kind.name, kind.operands[0]?.kind);
    case "oneOf":
      return withPart(kind.name, kind.alternatives.find(({ type }) => type !== "compound") ?? kind.alternatives[0]);
    default:
      return kind.name;
  }
});

/** Adds the name of the first named record within a part, and the keywords on the way to it. */
function withPart(name: string, part: OperandKind | undefined): string {
  if (part === undefined || !part.origin.isAnonymous) return part ? `${name}_${part.name}` : name;
  if (part.type === "oneOf") return withPart(name, part.alternatives[0]);
  if (part.type !== "compound") return name;
  const words = wordsOf(part);
  return withPart(words ? `${name}_${words}` : name, part.operands[0]?.kind);
}

function listed(names: readonly string[]): string {
  const shown = names.slice(0, 4).map((name) => `'${name}'`);
  return shown.length === 1 ? shown[0] : `one of ${shown.join(", ")}${names.length > shown.length ? ", ..." : ""}`;
}

function immediateOptions(kind: ImmediateKind): Data {
  return {
    width: kind.width,
    min: kind.min,
    max: kind.max,
    signed: kind.signed || undefined,
    scale: kind.scale === 1 ? undefined : kind.scale,
    bias: kind.bias || undefined,
    gaps: kind.gaps || undefined,
    hex: kind.hex || undefined,
    hexStyle: kind.hexStyle,
    decimalUpTo: kind.decimalUpTo < 0 ? undefined : kind.decimalUpTo,
    description: kind.description || undefined,
  };
}
