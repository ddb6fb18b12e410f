// Where each part of the text came from. There may be millions, and only a fault asks, so they are kept as numbers.

import { Cells } from "../../../runtime/cells.ts";
import { countBefore } from "../../../runtime/sorted.ts";
import type { FileSpans } from "../fault-log.ts";
import type { BodyUse, MacroBody } from "./body.ts";

/** An included file or an expansion, which runs up to the next one's start. */
export interface TextPart {
  readonly start: number;
  /** Where the statement that asked for it starts, or -1 for the main file. */
  readonly calledAt: number;
  readonly origin: FileSpans | MacroBody;
  readonly use: BodyUse;
}

export class TextParts {
  private readonly origins: TextPart["origin"][] = [];
  /** By part, where its numbers start. */
  private readonly places = new Cells();
  private readonly numbers = new Cells();

  get count(): number {
    return this.origins.length;
  }

  add(start: number, calledAt: number, origin: TextPart["origin"], use: BodyUse): void {
    const { numbers } = this;
    this.origins.push(origin);
    this.places.push(numbers.length);
    numbers.push(start);
    numbers.push(calledAt);
    numbers.push(use.runs);
    numbers.push(use.firstRun);
    numbers.push(use.calls);
    for (let index = 0; index < use.values.length; index++) numbers.push(use.values[index]);
  }

  /** The part that holds a position. */
  at(position: number): TextPart {
    const { all, length } = this.numbers;
    const places = this.places.all.subarray(1, this.places.length);
    const isBefore = (place: number): boolean => all[place] <= position;
    const index = Math.max(1, countBefore(places, isBefore)) - 1;
    const record = all.subarray(places[index], places[index + 1] ?? length);
    const [start, calledAt, runs, firstRun, calls] = record;
    return { start, calledAt, origin: this.origins[index], use: { runs, firstRun, calls, values: record.subarray(5) } };
  }
}
