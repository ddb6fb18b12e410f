// The members of LLVM's register classes, which are written with its set operators.
import { Dag, Def, type Records, type Value } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { failAt } from "../records/record-fields.ts";
import type { Register } from "../types/index.ts";

const LONGEST_SEQUENCE = 1 << 16;

export interface LlvmRegister extends Register {
  /** By the name of a `RegAltNameIndex`. */
  readonly namesByIndex?: ReadonlyMap<string, string>;
}

export class RegisterSets {
  private readonly records: Records;
  private readonly sets = new Map<Def, readonly LlvmRegister[]>();

  constructor(records: Records) {
    this.records = records;
  }

  /** Of a class, a register or a set of tuples. A register that only C++ can name has an empty name. */
  members(def: Def): readonly LlvmRegister[] {
    return remember(this.sets, def, () => {
      // A class that contains itself must end here, and not recurse.
      this.sets.set(def, []);
      if (def.isA("Register")) return [readRegister(def)];
      if (def.isA("RegisterTuples")) return this.tuples(def);
      return this.evaluate(def.dag("MemberList"), def);
    });
  }

  /** A tuple is encoded as its first register is. */
  private tuples(def: Def): Register[] {
    const columns = def.list("SubRegs").map((column) => this.evaluate(column, def));
    const names = def.strings("RegAsmNames");
    const firsts = columns[0]?.slice(0, Math.min(...columns.map(({ length }) => length))) ?? [];
    return firsts.map(({ encoding }, index) => ({ name: names[index] ?? "", altNames: [], encoding }));
  }

  private evaluate(set: Value, owner: Def): readonly Register[] {
    if (set instanceof Def) return this.members(set);
    if (Array.isArray(set)) return [...new Set(set.flatMap((each) => this.evaluate(each, owner)))];
    const result = set instanceof Dag && set.operator instanceof Def && this.apply(set.operator.name, set.args, owner);
    return result || failAt(owner, undefined, `the members of '${owner.name}' are not a set of registers`);
  }

  private apply(operator: string, args: readonly Value[], owner: Def): readonly Register[] | undefined {
    if (operator === "add") return this.evaluate(args, owner);
    if (operator === "sequence") return this.sequence(args, owner);
    const first = this.evaluate(args[0], owner);
    const [, count] = args;
    if (typeof count === "number") {
      const rotated = (by: number): Register[] => {
        const start = ((by % first.length) + first.length) % first.length;
        return [...first.slice(start), ...first.slice(0, start)];
      };
      if (operator === "shl") return first.slice(count);
      if (operator === "trunc") return first.slice(0, count);
      if (operator === "decimate") return first.filter((_, index) => index % count === 0);
      return operator === "rotl" ? rotated(count) : operator === "rotr" ? rotated(-count) : undefined;
    }
    if (operator === "interleave") {
      const sets = args.map((each) => this.evaluate(each, owner));
      const rows = Array.from({ length: Math.max(...sets.map(({ length }) => length)) }, (_, row) => row);
      return [...new Set(rows.flatMap((row) => sets.flatMap((each) => each[row] ?? [])))];
    }
    const others = new Set(this.evaluate(args.slice(1), owner));
    if (operator === "sub") return first.filter((register) => !others.has(register));
    return operator === "and" ? first.filter((register) => others.has(register)) : undefined;
  }

  private sequence([format, from, to, stride = 1]: readonly Value[], owner: Def): Register[] | undefined {
    if (typeof format !== "string" || typeof from !== "number" || typeof to !== "number") return undefined;
    if (typeof stride !== "number" || !(Math.abs((to - from) / stride) < LONGEST_SEQUENCE)) return undefined;
    const step = Math.abs(stride) * (from <= to ? 1 : -1);
    return Array.from({ length: Math.floor((to - from) / step) + 1 }).flatMap((_, index) => {
      const name = format.replace(/%[udi]/, String(from + index * step));
      return this.members(this.records.get(name) ?? failAt(owner, undefined, `no register is called '${name}'`));
    });
  }
}

function readRegister(def: Def): LlvmRegister {
  const printable = (name: string): boolean => /^[!-~]+$/.test(name);
  const name = def.string("AsmName");
  // A register with no number, such as one bit of a status register, is in no field.
  const bits = def.bits("HWEncoding");
  const isNumbered = Array.from({ length: bits.width }, (_, bit) => bits.bit(bit)).every(
    (bit) => typeof bit === "number",
  );
  const altNames = def.strings("AltNames");
  const indexes = def.has("RegAltNameIndices") ? def.defs("RegAltNameIndices") : [];
  const indexed = indexes.map((index, at) => [index.name, altNames[at] ?? ""] as const);
  return {
    namesByIndex: indexed.length > 0 ? new Map(indexed.filter(([, text]) => printable(text))) : undefined,
    name: isNumbered && printable(name) ? name : "",
    altNames: altNames.filter(printable),
    encoding: isNumbered ? def.int("HWEncoding") : 0,
  };
}
