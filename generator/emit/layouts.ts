import { basename } from "node:path";
import { formatRange, layoutParts, memorySlices } from "../model/types/bits.ts";
import type { Layout } from "../model/types/index.ts";
import { Code, literal } from "./code.ts";
import { template } from "./render.ts";
import { extract, or, place } from "./shifts.ts";
import layoutTemplate from "./templates/layout.hbs";

export type LayoutView = {
  format: string;
  file: string;
  diagram: string;
  size: number;
  fields: string[];
  named: string;
  encode: { word: number; expression: string }[];
  decode: string[];
};

export const renderLayout = template<LayoutView>(layoutTemplate);

export function layoutView(layout: Layout): LayoutView {
  const { format, size, fields, opcode } = layout;
  const sources = [
    { source: "op", slices: opcode },
    ...fields.map(({ slices }, slot) => ({ source: `v[${slot}]`, slices })),
  ];
  const terms: string[][] = Array.from({ length: Math.ceil(size / 4) }, () => []);
  for (const { source, slices } of sources) {
    for (const slice of memorySlices(layout, slices)) terms[slice.to >> 5].push(place(source, slice));
  }
  return {
    format,
    file: basename(layout.origin.span.source.path),
    diagram: diagram(layout),
    size,
    fields: fields.map(({ name }) => name),
    named: literal(Object.fromEntries(fields.map(({ name }, slot) => [name, new Code(`v[${slot}]`)]))),
    encode: terms.flatMap((each, word) => (each.length === 0 ? [] : [{ word, expression: or(each) }])),
    decode: fields.map(({ slices }) =>
      or(memorySlices(layout, slices).map((slice) => extract(`w[${slice.to >> 5}]`, slice))),
    ),
  };
}

/** `25-18 opcode | 12-6 data | 5-0 base<6-1>` */
function diagram(layout: Layout): string {
  const parts = layoutParts(layout).map(({ to, width, label }) => `${formatRange(to, width)} ${label}`);
  return parts.join(" | ") || "no fields";
}
