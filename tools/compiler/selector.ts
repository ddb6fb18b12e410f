// The pipeline from LLVM IR to assembly: read, simplify, cover with patterns, schedule, allocate registers, print.
import { fail, Source, type Span } from "../../runtime/diagnostics/index.ts";
import type { Node } from "../../runtime/match/node.ts";
import type { SelectionTable } from "./hooks.ts";
import { type IrFunction, readFunctions } from "./ir/reader.ts";
import { allocate, OutOfRegisters } from "./machine/allocate.ts";
import type { MachineFunction } from "./machine/code.ts";
import { findMove } from "./machine/moves.ts";
import { printInstruction } from "./machine/print.ts";
import { schedule } from "./machine/schedule.ts";
import { Patterns } from "./patterns/patterns.ts";
import type { ProcessorTable } from "./patterns/tables.ts";
import { Cover } from "./select/cover.ts";
import { type Demand, Emitter, findDemands, KEPT_FOR } from "./select/emit.ts";
import { runStages } from "./simplify/stages.ts";

export interface SelectOptions {
  /** Names the input in diagnostics. */
  readonly path?: string;
  /** Adds to each instruction the file and line of the pattern that chose it. */
  readonly explain?: boolean;
}

/** One processor's instruction selector. */
export class Selector {
  readonly name: string;
  readonly table: SelectionTable;
  private readonly processor: ProcessorTable;
  private loaded: Patterns | undefined;

  constructor(name: string, table: SelectionTable, processor: ProcessorTable) {
    this.name = name;
    const banks = table.banks.map((usual, index) => ({
      ...usual,
      bits: processor.bankSizes?.find(({ bank }) => bank === index)?.bits ?? usual.bits,
    }));
    this.table = { ...table, banks };
    this.processor = processor;
  }

  get patterns(): Patterns {
    this.loaded ??= new Patterns(this.name, this.table, this.processor);
    return this.loaded;
  }

  /** Assembly for each function of a module. Throws a `DiagnosticError` for what cannot be compiled. */
  compile(text: string, options: SelectOptions = {}): string {
    return Array.from(this.select(text, options), (machine) => this.print(machine, options)).join("\n");
  }

  /** Each function of a module, as instructions with their registers. */
  *select(text: string, { path = "<input>" }: SelectOptions = {}): Generator<MachineFunction> {
    const source = new Source(path, text);
    for (const each of readFunctions(source, this.patterns)) yield this.selectFunction(each, source);
  }

  print(machine: MachineFunction, { explain = false }: SelectOptions = {}): string {
    const { banks, comment, hooks } = this.table;
    const lines: string[] = [];
    for (const each of machine.code) {
      const line = printInstruction(each, banks);
      lines.push(explain ? `${line.padEnd(47)} ${comment} ${each.origin}` : line);
    }
    if (hooks?.print) return hooks.print(machine, lines, this.patterns, explain);
    const { prologue, epilogue } = machine.convention;
    const notes = machine.dropped.map(
      (name) => `${comment} ${name.replace(/[^ -~]/g, "?")} is not used, so it has no register`,
    );
    return `${[`${machine.name}:`].concat(notes, prologue, lines, epilogue).join("\n\t")}\n`;
  }

  private selectFunction(input: IrFunction, source: Source): MachineFunction {
    const { patterns } = this;
    const { graph, roots } = runStages(input.body, patterns);
    const nodes = graph.liveNodes(roots);
    const effects = roots.length - input.resultBanks.length;
    const perThread = roots.slice(effects).filter((_, index) => this.table.banks[input.resultBanks[index]].perThread);
    const cover = new Cover(patterns, graph, nodes, perThread);
    const wanted = roots.map((root, index): Demand => {
      const plans = cover.plansOf(root);
      const bank = input.resultBanks[index - effects];
      // Where the convention wants a divergent value in a shared register, it gets the first thread's.
      const leads = (from: number): boolean =>
        index < effects || findMove(patterns, from, bank, root.type) !== undefined;
      const found = plans[bank] ? bank : plans.findIndex((plan, from) => plan !== undefined && leads(from));
      return found >= 0 ? { node: root, bank: found } : this.refuse(root, cover, source);
    });

    const neededIn = findDemands(cover, wanted);
    for (let attempt = 0; ; attempt++) {
      const emitter = new Emitter(patterns, cover, neededIn, KEPT_FOR[attempt]);
      try {
        return this.emit(input, nodes, wanted.slice(effects), emitter);
      } catch (failure) {
        if (!(failure instanceof OutOfRegisters)) throw failure;
        const message = `this function needs more ${failure.message} registers than it may use, and tdgen does not spill`;
        if (attempt === KEPT_FOR.length - 1) fail(message, input.span);
      }
    }
  }

  private emit(
    input: IrFunction,
    nodes: readonly Node[],
    wanted: readonly Demand[],
    emitter: Emitter,
  ): MachineFunction {
    const { patterns } = this;
    for (const node of nodes) emitter.place(node);
    const returned = wanted.flatMap(({ node: root, bank: from }, index) => {
      const units = emitter.value(root, from);
      const move =
        from === input.resultBanks[index] ? undefined : findMove(patterns, from, input.resultBanks[index], root.type);
      return move ? emitter.move(move, units, move.type === root.type.name) : units;
    });

    const { name, convention, results, dropped } = input;
    const machine = {
      name,
      convention,
      arguments: input.arguments,
      dropped,
      results,
      code: emitter.code,
    };
    schedule(machine, returned, this.table.banks);
    allocate(machine, returned, patterns);
    this.table.hooks?.finish?.(machine, patterns);
    return machine;
  }

  /** Blames the first operation that has no plan though its arguments have. */
  private refuse(root: Node, cover: Cover, source: Source): never {
    const isStuck = (node: Node): boolean => cover.labelOf(node).isOwn && !cover.plansOf(node).some(Boolean);
    let node = root;
    for (let next = node.args.find(isStuck); next; next = node.args.find(isStuck)) node = next;
    const lineEnd = source.text.indexOf("\n", node.start);
    const span: Span = { source, start: node.start, end: lineEnd < 0 ? source.text.length : lineEnd };
    const operands = node.args.map(({ op, type, signed }) => (op === "imm" && type.lanes === 1 ? signed : type.name));
    return fail(`${this.name} has no pattern for this operation`, span, {
      message: `nothing matches (${node.type.name} (${node.op} ${operands.join(", ")}))${node.divergent ? ", which is divergent" : ""}`,
    });
  }
}
