// Names for the sets of processors that parts of the semantics are confined to.
import type { Def, Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { type Availability, availabilityAmong, type Processors } from "../records/features.ts";
import type { Processor } from "../types/index.ts";

export class ProcessorSets {
  readonly members = new Map<string, string[]>();
  readonly all: Processors;
  private readonly processors: readonly Processor[];
  private readonly availability: Availability;
  private readonly names = new Map<Processors, string>();

  constructor(records: Records, processors: readonly Processor[]) {
    const defs = processors.map(({ origin }) => records.get(origin.record) as Def);
    this.processors = processors;
    this.availability = availabilityAmong(defs);
    this.all = (1n << BigInt(processors.length)) - 1n;
  }

  of(def: Def): Processors {
    return this.availability.of(def) & this.all;
  }

  where(predicate: Def): Processors {
    return this.availability.ofAll([predicate]) & this.all;
  }

  /** Undefined for a record that all have. */
  restriction(def: Def): string | undefined {
    return this.of(def) === this.all ? undefined : this.nameOf(this.of(def));
  }

  /** As in `gfx900 to gfx942`. */
  nameOf(set: Processors): string {
    return remember(this.names, set, () => {
      const ids = this.processors.flatMap(({ id }, index) => ((set >> BigInt(index)) & 1n ? [id] : []));
      let name = ids.length > 1 ? `${ids[0]} to ${ids.at(-1)}` : (ids[0] ?? "none");
      if (this.members.has(name)) name = `${ids.length} of ${name}`;
      while (this.members.has(name)) name += "'";
      this.members.set(name, ids);
      return name;
    });
  }
}
