// What a description says of the machine as a whole, and of operands.
import type { Def, Records } from "../../../dsl/index.ts";
import { scalarTypeNamed } from "../../../tools/semantics/scalar-types.ts";
import type { OperandRule, Restricted, SemanticsTable, StateFile } from "../../../tools/semantics/table.ts";
import type { Findings } from "../../findings.ts";
import { assemblyName, failAt, flag, intIn } from "../records/record-fields.ts";
import type { FormulaReader } from "./formulas.ts";
import type { ProcessorSets } from "./processor-sets.ts";

export type MachineParts = Omit<SemanticsTable, "functions" | "instructions" | "processors" | "processorSets">;

const MOST_STATE_BITS = 2 ** 20;

/** `owners` is given the record of each part. */
export function readMachine(
  machine: Def,
  records: Records,
  reader: FormulaReader,
  sets: ProcessorSets,
  owners: Map<object, Def>,
  findings: Findings,
): MachineParts {
  /** No processor may have two records with one key. */
  function each<T extends object>(
    className: string,
    read: (def: Def) => T,
    keyOf?: (part: T) => string,
  ): (T & Restricted)[] {
    const seen: [string, Def][] = [];
    return findings.attemptEach(records.derivedFrom(className), (def) => {
      const part = { ...read(def), on: sets.restriction(def) };
      const key = keyOf?.(part);
      const [, first] = seen.find(([other, earlier]) => other === key && sets.of(earlier) & sets.of(def)) ?? [];
      if (first) failAt(def, undefined, `a processor has two of ${key}`, { message: "the first is", span: first.span });
      if (key !== undefined) seen.push([key, def]);
      owners.set(part, def);
      return part;
    });
  }
  const rule = (def: Def): OperandRule => ({
    operands: def.strings("Operands"),
    formats: def.strings("Formats"),
    types: def.defs("Types").map((type) => scalarName(def, "Types", type)),
    when: reader.one(def, "Condition"),
    body: reader.list(def, "Body"),
  });
  const parts: MachineParts = {
    word: scalarName(machine, "Word", machine.def("Word")),
    start: reader.list(machine, "Start"),
    state: each("State", readState, ({ file }) => `the state '${file}'`),
    aliases: each(
      "RegisterAlias",
      (def) => ({
        file: def.string("File"),
        index: intIn(def, "Index", 0, 2 ** 16),
        read: reader.one(def, "Read"),
        write: reader.list(def, "Write"),
      }),
      ({ file, index }) => `the alias '${file}${index}'`,
    ),
    memories: each(
      "Memory",
      (def) => ({ name: assemblyName(def, "Name"), addressBits: intIn(def, "AddressBits", 1, 64) }),
      ({ name }) => `the memory '${name}'`,
    ),
    lanes: each(
      "LaneMask",
      (def) => ({ count: intIn(def, "Count", 1, 64), mask: reader.one(def, "Mask") }),
      () => "LaneMask",
    ),
    systemCalls: each(
      "SystemCall",
      (def) => ({ name: assemblyName(def, "Name"), number: intIn(def, "Number", 0, 2 ** 31) }),
      ({ number }) => `system call ${number}`,
    ),
    reads: each("OnRead", rule),
    writes: each("OnWrite", rule),
    enclosures: each("Enclosing", (def) => ({ formats: def.strings("Formats"), body: reader.list(def, "Body") })),
    marks: each("MarkSemantics", (def) => ({ marks: def.strings("Marks"), body: reader.list(def, "Body") })),
  };
  if (records.derivedFrom("Memory").reduce((set, def) => set | sets.of(def), 0n) !== sets.all)
    failAt(machine, undefined, 'each processor needs a memory for its code, as in def Mem : Memory<"memory", 32>;');
  for (const alias of parts.aliases) {
    if (parts.state.some(({ file, perLane, bits }) => file === alias.file && (perLane || bits > 64)))
      failAt(owners.get(alias) as Def, undefined, "only a register of up to 64 bits, with no lanes, can be an alias");
  }
  return parts;
}

function scalarName(def: Def, field: string, type: Def): string {
  const name = type.string("TypeName");
  return scalarTypeNamed(name) ? name : failAt(def, field, `'${name}' is not a type that semantics have`);
}

function readState(def: Def): StateFile {
  const [count, bits] = [intIn(def, "Count", 1, 2 ** 16), intIn(def, "Bits", 1, MOST_STATE_BITS)];
  const perLane = flag(def, "PerLane");
  if (count * bits > MOST_STATE_BITS) failAt(def, "Count", "a file of registers may have 128 KiB at most");
  if (perLane && ![8, 16, 32, 64].includes(bits)) failAt(def, "Bits", "a lane has 8, 16, 32 or 64 bits");
  if (bits > 64 && bits % 64 !== 0) failAt(def, "Bits", "past 64 bits, a register's size is a multiple of 64");
  return { file: assemblyName(def, "File"), count, bits, perLane: perLane || undefined };
}
