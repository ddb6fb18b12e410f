// Reading a large description takes far longer than explaining an instruction, so a processor's places are kept.
import { memoize, remember } from "../../runtime/memo.ts";
import type { ExplainOptions, Place } from "../../tools/index.ts";
import { type CacheFile, readCacheFile, writeCacheFile } from "../project/cache-file.ts";

type PlaceOf = NonNullable<ExplainOptions["placeOf"]>;

interface Saved {
  readonly places: readonly Place[];
  /** For each bit, an index into `places`, or -1. */
  readonly layouts: readonly (readonly number[])[];
  /** Indexes into `layouts`. */
  readonly rows: readonly number[];
}

export function savedPlaces(file: CacheFile): PlaceOf | undefined {
  const bytes = readCacheFile(file);
  if (bytes === undefined) return undefined;
  const { places, layouts, rows } = JSON.parse(bytes.toString()) as Saved;
  return (row, bit) => places[layouts[rows[row]][bit]];
}

/** `widths` has the number of bits to keep for each row. */
export function savePlaces(file: CacheFile, widths: readonly number[], placeOf: PlaceOf): void {
  const places: Place[] = [];
  const numbers = new Map<string, number>();
  const numberOf = memoize((place: Place) => remember(numbers, JSON.stringify(place), () => places.push(place) - 1));
  const layouts = new Map<string, number>();
  const rows = widths.map((length, row) => {
    const bits = Array.from({ length }, (_, bit) => {
      const place = placeOf(row, bit);
      return place ? numberOf(place) : -1;
    });
    return remember(layouts, JSON.stringify(bits), () => layouts.size);
  });
  const saved: Saved = {
    places,
    layouts: Array.from(layouts.keys(), (text) => JSON.parse(text)),
    rows,
  };
  writeCacheFile(file, Buffer.from(JSON.stringify(saved)));
}
