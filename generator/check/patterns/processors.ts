// What the checker knows of one processor: its instructions for selection, and what their semantics say that they do.

import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Bank } from "../../../tools/compiler/patterns/tables.ts";
import { ProcessorSemantics } from "../../../tools/semantics/processor.ts";
import { SemanticsError } from "../../../tools/semantics/table.ts";
import { type StartingState, startingState } from "../../../tools/symbolic/start.ts";
import { instructionsByRecord } from "../../model/encodings/record-names.ts";
import { textOfData } from "../../model/patterns/names.ts";
import type { Conventions, Processor, Target } from "../../model/types/index.ts";
import type { ProcessorSelection, RuleModel, Selection } from "../../model/types/patterns.ts";
import { effectOf, type InstructionEffect, type OperandHolding } from "./effects.ts";
import { SharedAnswers } from "./shared-answers.ts";

/** What processors share if the same state, lanes and operand rules apply to them. */
export interface SharedMachine {
  readonly semantics: ProcessorSemantics;
  readonly start: StartingState;
  readonly banks: readonly Bank[];
  /** The register files that hold the banks' registers, in lower case. */
  readonly selectedFiles: ReadonlySet<string>;
  /** The banks that are for vectors of conditions. */
  readonly conditionBanks: ReadonlySet<number>;
  readonly conventions: Conventions;
}

export class CheckedProcessor {
  readonly selection: ProcessorSelection;
  private readonly model: Processor;
  private readonly all: CheckedProcessors;
  private readonly effects = new Map<string, InstructionEffect | string>();
  private known: { semantics?: ProcessorSemantics; machine?: SharedMachine } | undefined;

  constructor(all: CheckedProcessors, processor: Processor, selection: ProcessorSelection) {
    this.all = all;
    this.selection = selection;
    this.model = processor;
  }

  /** Undefined if it has no semantics. */
  get machine(): SharedMachine | undefined {
    return this.load().machine;
  }

  private load(): { semantics?: ProcessorSemantics; machine?: SharedMachine } {
    const table = this.all.target.semantics?.table;
    if (this.known || table === undefined) return this.known ?? {};
    const semantics = new ProcessorSemantics(table, this.model.id);
    this.known = { semantics, machine: this.all.machineOf(semantics) };
    return this.known;
  }

  spec(name: string): InstructionSpec {
    return this.all.sharedSpec(this.selection.instructions.get(name) as InstructionSpec);
  }

  has({ processors }: RuleModel): boolean {
    return ((processors >> BigInt(this.all.list.indexOf(this))) & 1n) === 1n;
  }

  isIn(processorSet: string): boolean {
    return this.load().semantics?.isIn(processorSet) ?? false;
  }

  /** A string says why it is not known. */
  effect(name: string, holdings: readonly OperandHolding[], modifiers = ""): InstructionEffect | string {
    return remember(this.effects, `${name} ${modifiers} ${holdings.map(({ key }) => key)}`, (key) => {
      const { machine, all } = this;
      const [behavior, instruction] = [
        this.load().semantics?.behaviorOf(name),
        instructionsByRecord(this.model).get(name),
      ];
      if (!machine || !behavior || !instruction) return "an instruction has no meaning";
      const spec = this.spec(name);
      const identity = [machine, behavior.body, instruction.form, spec].map(all.numberOf);
      return all.effects.get(`${key} ${identity}`, this, (ask) => {
        const isIn = (set: string): boolean => ask((processor) => processor.isIn(set));
        try {
          return all.sharedEffect(
            effectOf({ machine, isIn, behavior, form: instruction.form, spec }, holdings, modifiers),
          );
        } catch (failure) {
          if (!(failure instanceof SemanticsError)) throw failure;
          return `an instruction's semantics cannot be followed (${failure.message})`;
        }
      });
    });
  }
}

export class CheckedProcessors {
  readonly target: Target;
  readonly list: readonly CheckedProcessor[];
  readonly effects = new SharedAnswers<CheckedProcessor, InstructionEffect | string>();
  private count = 0;
  readonly numberOf = memoize((_: object) => this.count++);
  private readonly selection: Selection;
  private readonly machines = new Map<string, SharedMachine>();
  private readonly alike = new Map<string, object>();

  constructor(target: Target, selection: Selection) {
    this.target = target;
    this.selection = selection;
    this.list = target.processors.map((each, index) => new CheckedProcessor(this, each, selection.processors[index]));
  }

  /** Specs that differ only in their costs and the like become one object. */
  readonly sharedSpec = memoize((spec: InstructionSpec) => {
    const { name, operandNames, outputs, inputs, suffix, meaning } = spec;
    const key = textOfData([name, operandNames, outputs, inputs, suffix, meaning && this.numberOf(meaning)]);
    return remember(this.alike, key, () => spec) as InstructionSpec;
  });

  sharedEffect(effect: InstructionEffect): InstructionEffect {
    const key = JSON.stringify(effect, (_, value) => value?.id ?? value);
    return remember(this.alike, key, () => effect) as InstructionEffect;
  }

  machineOf(semantics: ProcessorSemantics): SharedMachine {
    const start = startingState(semantics);
    const { state, aliases, lanes, reads, writes, enclosures, memories } =
      this.target.semantics?.table ?? semantics.table;
    const parts = [state, aliases, lanes, reads, writes, enclosures, memories].flat();
    const key = `${parts.map(({ on }) => on === undefined || semantics.isIn(on))} ${Array.from(start.constants.values(), ({ id }) => id)}`;
    const moves = [...this.selection.moves.keys()].filter(({ from, to, type }) => from === to && /^v\d+i1$/.test(type));
    const { banks, statedRegisters } = this.selection;
    const fileOf = ({ prefix }: Bank): string => (statedRegisters.get(`${prefix}0`)?.file ?? prefix).toLowerCase();
    return remember(this.machines, key, () => ({
      semantics,
      start,
      banks,
      selectedFiles: new Set(banks.map(fileOf)),
      conditionBanks: new Set(moves.map(({ to }) => to)),
      conventions: this.target.conventions,
    }));
  }
}
