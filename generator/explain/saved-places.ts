// Reading a large description takes far longer than explaining an instruction, so a processor's places are kept.
import { existsSync, readFileSync, statSync } from "node:fs";
import { memoize, remember } from "../../runtime/memo.ts";
import type { Codec, ExplainOptions, Place } from "../../tools/index.ts";
import { keepIfPossible } from "../project/output-folder.ts";

type PlaceOf = NonNullable<ExplainOptions["placeOf"]>;

interface Saved {
  /** Each file that is cited, as it was. */
  readonly files: readonly (readonly [path: string, stamp: string])[];
  readonly places: readonly Place[];
  /** For each bit, an index into `places`, or -1. */
  readonly layouts: readonly (readonly number[])[];
  /** Indexes into `layouts`. */
  readonly rows: readonly number[];
}

/** Undefined if none are saved at the path, or a file that they cite has changed. */
export function savedPlaces(path: string): PlaceOf | undefined {
  if (!existsSync(path)) return undefined;
  const { files, places, layouts, rows } = JSON.parse(readFileSync(path, "utf8")) as Saved;
  const isCurrent = files.length > 0 && files.every(([file, stamp]) => stampOf(file) === stamp);
  return isCurrent ? (row, bit) => places[layouts[rows[row]][bit]] : undefined;
}

/** A description that has moved on from its generated code lacks some places, and then nothing is saved. */
export function savePlaces(path: string, { instructionSet }: Codec, placeOf: PlaceOf): void {
  const places: Place[] = [];
  const numbers = new Map<string, number>();
  const numberOf = memoize((place: Place) => remember(numbers, JSON.stringify(place), () => places.push(place) - 1));
  const layouts = new Map<string, number>();
  const rows = instructionSet.rows.map(([, , { layout }], row) => {
    const bits = Array.from({ length: 8 * layout.size }, (_, bit) => {
      const place = placeOf(row, bit);
      return place ? numberOf(place) : -1;
    });
    return remember(layouts, JSON.stringify(bits), () => layouts.size);
  });
  const saved: Saved = {
    files: Array.from(new Set(places.map((place) => place.path)), (file) => [file, stampOf(file)]),
    places,
    layouts: Array.from(layouts.keys(), (text) => JSON.parse(text)),
    rows,
  };
  if (saved.layouts.every((bits) => bits.some((place) => place >= 0))) keepIfPossible(path, JSON.stringify(saved));
}

export function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}
