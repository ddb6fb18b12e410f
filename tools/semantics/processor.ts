// What a table of semantics says of one processor, and where its registers are kept.

import { fail } from "../../runtime/diagnostics/index.ts";
import { memoizeWeakly, remember } from "../../runtime/memo.ts";
import { roundUp } from "../../runtime/round-up.ts";
import { elaborate, type TypedTree } from "./elaborate.ts";
import type { ScalarType } from "./scalar-types.ts";
import type {
  Formula,
  InstructionBehavior,
  LaneSet,
  RegisterAlias,
  Restricted,
  SemanticsTable,
  StateFile,
} from "./table.ts";

/** A thread starts with so many bytes that are the host's, and its registers follow. */
export const FLAG_COUNT = 1024;

export interface FileLayout extends StateFile {
  /** From the start of a thread. */
  readonly offset: number;
  /** The bytes of one register, with all its lanes. */
  readonly stride: number;
  /** Whether translated code holds its registers in locals. The others stay in memory. */
  readonly isScalar: boolean;
}

export class ProcessorSemantics {
  /** With only what this processor has. */
  readonly table: SemanticsTable;
  readonly files = new Map<string, FileLayout>();
  readonly lanes: LaneSet | undefined;
  /** The bytes of a thread's registers. As many more follow, for the old values of those that stay in memory. */
  readonly stateSize: number;
  private readonly id: string;
  private readonly behaviors = new Map<string, InstructionBehavior>();
  private readonly aliases: ReadonlyMap<string, RegisterAlias>;
  private readonly trees = memoizeWeakly((_: object) => new Map<string, TypedTree>());

  constructor(all: SemanticsTable, id: string) {
    if (!all.processors.includes(id)) fail(`these semantics are not for a processor called '${id}'`);
    this.id = id;
    const own = <T extends Restricted>(list: readonly T[]): T[] =>
      list.filter(({ on }) => on === undefined || all.processorSets[on].includes(id));
    this.table = {
      ...all,
      ...{ state: own(all.state), memories: own(all.memories), systemCalls: own(all.systemCalls) },
      ...{ reads: own(all.reads), writes: own(all.writes), enclosures: own(all.enclosures), marks: own(all.marks) },
    };
    [this.lanes] = own(all.lanes);
    this.aliases = new Map(own(all.aliases).map((alias) => [`${alias.file} ${alias.index}`, alias]));
    for (const behavior of own(all.instructions))
      for (const record of behavior.records) this.behaviors.set(record, behavior);
    let offset = FLAG_COUNT;
    for (const file of this.table.state) {
      const isScalar = !file.perLane && file.bits <= 64;
      const stride = isScalar ? 8 : (file.bits / 8) * (file.perLane ? (this.lanes?.count ?? 1) : 1);
      this.files.set(file.file, { ...file, offset, stride, isScalar });
      offset += roundUp(stride * file.count, 16);
    }
    this.stateSize = offset - FLAG_COUNT;
  }

  isIn(processorSet: string): boolean {
    return this.table.processorSets[processorSet].includes(this.id);
  }

  behaviorOf(record: string): InstructionBehavior | undefined {
    return this.behaviors.get(record);
  }

  aliasOf(file: string, index: number): RegisterAlias | undefined {
    return this.aliases.size === 0 ? undefined : this.aliases.get(`${file} ${index}`);
  }

  /** `$operand` and `$value` are of the type `subject`. */
  statements(body: readonly Formula[], subject?: ScalarType): TypedTree {
    return this.tree(body, "", body, undefined, subject);
  }

  /** `owner` and `part` say which formulas these are. */
  tree(owner: object, part: string, body: readonly Formula[], result?: ScalarType, subject?: ScalarType): TypedTree {
    return remember(this.trees(owner), `${part} ${result?.name} ${subject?.name}`, () =>
      elaborate(this.table, body, result, subject && { operand: subject, value: subject }),
    );
  }
}
