// Runs single instructions by the description's semantics, on registers that the caller sets and reads by name.
import type { Encodable, Instruction } from "../../runtime/codec/instruction.ts";
import { DiagnosticError } from "../../runtime/diagnostics/index.ts";
import { integerType, type ValueType } from "../../runtime/match/value-type.ts";
import { remember } from "../../runtime/memo.ts";
import { type FileLayout, ProcessorSemantics } from "../semantics/processor.ts";
import { refuse, SemanticsError, type SemanticsTable } from "../semantics/table.ts";
import { SymbolicExecution } from "../symbolic/execution.ts";
import { type BitVector, forgetExpressions, number } from "../symbolic/expression.ts";
import type { MachineState, Surroundings } from "../symbolic/machine-state.ts";
import { type StartingState, startingState } from "../symbolic/start.ts";
import { isArithmetic, typedBits, type World } from "./patterns/meaning.ts";
import { machineOfBanks, runMeaning } from "./patterns/meaning-machine.ts";
import type { Patterns } from "./patterns/patterns.ts";
import type { PatternTable } from "./patterns/tables.ts";

/** Thrown for what is no instruction, has no semantics, or traps, stores or jumps. */
export class UnknownMeaning extends Error {}

export interface InterpreterOptions {
  /** Bits that nothing defines. */
  garbage(type: ValueType): bigint;
  /** The value of a `load`, whose first operand is its address, or of an intrinsic in a `Meaning`. */
  opaque(op: string, type: ValueType, args: readonly bigint[]): bigint;
  readonly threads: number;
  /** Other names for a file's registers, such as a special pair's halves. */
  readonly named?: Readonly<Record<string, readonly string[]>>;
  /** One processor's own module leaves the semantics out, since they are large. The module of all selectors has them. */
  readonly semantics?: SemanticsTable;
}

const offered = new WeakMap<object, SemanticsTable>();

/** For generated code: these are the semantics of the target that has this table. */
export function offerSemantics({ instructions }: PatternTable, semantics: SemanticsTable): void {
  offered.set(instructions, semantics);
}

const processors = new WeakMap<SemanticsTable, Map<string, readonly [ProcessorSemantics, StartingState]>>();

export class Interpreter {
  /** By register: a value for each thread, or one for all. One that has not been written holds garbage. */
  readonly registers = new Map<string, bigint[]>();
  private readonly patterns: Patterns;
  private readonly options: InterpreterOptions;
  private readonly processor: ProcessorSemantics;
  private readonly start: StartingState;
  private readonly surroundings: Surroundings;
  private readonly world: World;

  constructor(patterns: Patterns, options: InterpreterOptions) {
    this.patterns = patterns;
    this.options = options;
    const { id } = patterns.processor;
    const table =
      options.semantics ??
      offered.get(patterns.table.instructions) ??
      machineOfBanks(patterns.table.banks, id, options.threads);
    if (!processors.has(table)) processors.set(table, new Map());
    [this.processor, this.start] = remember(processors.get(table) ?? new Map(), id, () => {
      const processor = new ProcessorSemantics(table, id);
      return [processor, startingState(processor)];
    });
    const garbage = (bits: number): BitVector => number(options.garbage(integerType(bits)), bits);
    const opaque = (op: string, type: ValueType, args: readonly BitVector[]): BitVector =>
      number(options.opaque(op, type, args.map(known)), type.bits);
    this.surroundings = {
      ...{ garbage, isBigEndian: false, address: number(0, 64) },
      register: (file, index, lane) => this.read(file, index, lane),
      load: (_, address, size) => opaque("load", integerType(8 * size), [address]),
    };
    this.world = {
      garbage,
      operation(op, type, args) {
        const values = args.map(({ bits }) => bits);
        return isArithmetic(op) ? undefined : typedBits(type, opaque(op, type, values));
      },
    };
  }

  /** Takes a value as `decode`, `parse` or a selector gives it, or a line of assembly. */
  execute(given: Encodable | string): void {
    const { codec } = this.patterns;
    try {
      this.commit(this.run(codec.parse(typeof given === "string" ? given : codec.print(given))));
    } catch (cause) {
      if (!(cause instanceof DiagnosticError || cause instanceof SemanticsError)) throw cause;
      throw new UnknownMeaning(typeof given === "string" ? given : given.record, { cause });
    } finally {
      forgetExpressions();
    }
  }

  private run(instruction: Instruction): MachineState {
    const execution = new SymbolicExecution(this.processor, this.surroundings);
    const behavior = this.processor.behaviorOf(instruction.record);
    if (behavior) execution.run(instruction, behavior);
    else runMeaning(execution, instruction, this.patterns, this.world, this.options.threads);
    return execution.state;
  }

  private commit({ writes, stores, jumps, traps }: MachineState): void {
    if (known(traps) === 1n) refuse("it traps");
    if (stores.length + jumps.length > 0) refuse("the interpreter has only registers: use the emulator");
    for (const { file, index, lane, value } of writes.values())
      this.cells(file, index)[lane ? Number(known(lane)) : 0] = known(value);
  }

  /** The lanes past the last thread are never active. */
  private read(file: FileLayout, index: number, lane: BitVector | undefined): BitVector {
    const cells = this.cells(file, index);
    const value = cells[Number(lane?.value ?? 0)] ?? cells[0];
    const first = this.start.mask.get(`${file.file} ${index}`);
    const present = (1n << BigInt(this.options.threads)) - 1n;
    return number(first === undefined ? value : value & (present >> BigInt(first)), file.bits);
  }

  private cells({ file, count, bits, perLane }: FileLayout, index: number): bigint[] {
    const { named, threads, garbage } = this.options;
    const key = `${file} ${index}`;
    const initial = (): bigint =>
      this.start.mask.has(key)
        ? integerType(bits).mask
        : (this.start.constants.get(key)?.value ?? garbage(integerType(bits)));
    const name = named?.[file]?.[index] ?? (count === 1 ? file : file + index);
    return remember(this.registers, name, () => Array.from({ length: perLane ? threads : 1 }, initial));
  }
}

const known = ({ value }: BitVector): bigint => value ?? refuse("a value is not known");
