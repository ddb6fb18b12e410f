// What one of LLVM's operands is, given the bits that its field holds. Whatever C++ decides is left raw.
import type { Def, Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { lowBits } from "../bits.ts";
import { failAt, flag, intIn, originOf } from "../record-fields.ts";
import type { CompoundKind, ImmediateKind, KindBase, NamedValue, OperandKind, Origin, Register } from "../types.ts";
import { RegisterSets } from "./registers.ts";

const METHODS = ["PrintMethod", "EncoderMethod", "DecoderMethod"];

export class OperandKinds {
  private readonly sets: RegisterSets;
  private readonly supplied: ReadonlyMap<Def, Def>;
  private readonly registerPrefix: string;
  private readonly origin: Origin;
  private readonly kinds = new Map<Def, Map<number, OperandKind | string>>();
  private readonly raws = new Map<string, CompoundKind>();

  constructor(records: Records, target: Def) {
    const supplied = [...records.derivedFrom("NumberFor"), ...records.derivedFrom("HookFor")];
    this.sets = new RegisterSets(records);
    this.supplied = new Map(supplied.map((def) => [def.def("For"), def]));
    this.registerPrefix = target.defs("AssemblyParserVariants")[0]?.string("RegisterPrefix") ?? "";
    this.origin = originOf(target);
  }

  /** The kind, or else the reason why only C++ knows it. */
  kind(def: Def, held: number): OperandKind | string {
    const byBits = remember(this.kinds, def, () => new Map<number, OperandKind | string>());
    return remember(byBits, held, () => {
      const base = { name: def.name, origin: originOf(def), description: "" };
      const supplied = this.supplied.get(def);
      if (supplied) return suppliedKind(supplied, base, held);
      const methods = methodsOf(def);
      if (methods !== "") return methods;
      const registers = this.registersOf(def);
      if (registers) return this.registerKind(base, registers, held);
      if (!def.isA("Operand")) return "its class is chosen in C++";
      return def.dag("MIOperandInfo").args.length > 0 ? "it has parts without names" : number(base, held);
    });
  }

  /** `raw(0x1f)`, after a prefix if there is one. */
  raw(held: number, prefix = ""): CompoundKind {
    return remember(this.raws, `${prefix}${held}`, () => {
      const width = widthOf(held);
      const name = `${prefix}Raw${held === (lowBits(width) | 0) ? width : `_${(held >>> 0).toString(16)}`}`;
      const base = { name, origin: this.origin, description: "" };
      const kind = { ...number({ ...base, name: `${name}_value` }, held), hex: true };
      const operand = { name: "value", kind, isOutput: false, implied: 0 };
      return {
        ...base,
        type: "compound",
        operands: [operand],
        pieces: [
          { type: "text", text: `${prefix}raw(` },
          { type: "operand", operand },
          { type: "text", text: ")" },
        ],
        fields: [{ name: "value", slices: [{ from: 0, to: 0, width }] }],
        match: 0,
        printed: true,
        separators: [" "],
        allIfNone: false,
      };
    });
  }

  registersOf(def: Def): readonly Register[] | undefined {
    const registerClass = def.isA("RegisterOperand") ? def.def("RegClass") : def;
    return registerClass.isA("RegisterClass") ? this.sets.members(registerClass) : undefined;
  }

  /** The text of an operand that has no bits because its class has one register. */
  onlyRegister(def: Def): string | undefined {
    const [only, other] = (methodsOf(def, ["PrintMethod"]) === "" && this.registersOf(def)) || [];
    return only?.name && !other ? this.registerPrefix + only.name : undefined;
  }

  private registerKind(base: KindBase, registers: readonly Register[], held: number): OperandKind | string {
    const byValue = new Map<number, string>();
    for (const { name, encoding } of registers) {
      if (name === "") return "its registers are named in C++";
      const other = remember(byValue, encoding & held, () => name);
      if (other !== name) return `${other} and ${name} are told apart in C++`;
    }
    if (byValue.size === 0) return "its class is empty";
    const named = (name: string, { encoding }: Register): NamedValue => [this.registerPrefix + name, encoding & held];
    const names = [
      ...registers.map((register) => named(register.name, register)),
      ...registers.flatMap((register) => register.altNames.map((name) => named(name, register))),
    ];
    return { ...base, description: `a register of ${base.name}`, type: "names", isRegisters: true, names };
  }
}

/** The C++ functions that an operand names, such as `DecoderMethod decodeImm`. */
export function methodsOf(def: Def, fields: readonly string[] = METHODS): string {
  return fields
    .filter((field) => def.has(field) && !["", "printOperand"].includes(def.string(field)))
    .map((field) => `${field} ${def.string(field)}`)
    .join(", ");
}

function widthOf(held: number): number {
  return 32 - Math.clz32(held);
}

function number(base: KindBase, held: number, signed = false, scale = 1, bias = 0): ImmediateKind {
  const width = widthOf(held);
  const ends = signed ? [-(2 ** (width - 1)), held & ~(1 << (width - 1))] : [0, held >>> 0];
  const [min, max] = ends.map((end) => end * scale + bias).sort((a, b) => a - b);
  const gaps = lowBits(width) & ~held;
  return { ...base, type: "immediate", width, signed, scale, bias, min, max, gaps, hex: false, decimalUpTo: -1 };
}

function suppliedKind(def: Def, base: KindBase, held: number): OperandKind {
  if (def.isA("HookFor")) {
    const [module, exported] = [def.string("Module"), def.string("Export")];
    return {
      ...base,
      origin: { ...base.origin, span: def.span },
      type: "hook",
      module,
      exported,
      width: widthOf(held),
    };
  }
  const scale = intIn(def, "Scale", -(2 ** 20), 2 ** 20) || failAt(def, "Scale", "Scale must not be 0");
  return number(base, held, flag(def, "Signed"), scale, intIn(def, "Bias", -(2 ** 32), 2 ** 32));
}
