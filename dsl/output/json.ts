// The JSON of `llvm-tblgen --dump-json`, with keys in the same order.
import { basename } from "node:path";
import type { Span } from "../../runtime/diagnostics/index.ts";
import { Bits, type RawBit } from "../engine/bits.ts";
import { Def } from "../engine/def.ts";
import type { RecordLayout } from "../engine/layout.ts";
import type { Records } from "../engine/records.ts";
import { compareText, show, showBit } from "../engine/show.ts";
import { asString, Dag, isList, type Raw, Unresolved } from "../engine/value.ts";
import { inChunks, rememberingLast, sortedByName, type WriteText } from "./stream.ts";

const quote = JSON.stringify;

function bitJson(bit: RawBit): string {
  if (typeof bit !== "object" || bit instanceof Unresolved) return json(bit);
  return quote({ index: bit.index, kind: "varbit", printable: showBit(bit), var: bit.field });
}

function dagJson(dag: Dag): string {
  const args = dag.items.map((item, at) => `[${json(item)},${json(dag.names[at])}]`);
  const name = dag.name === undefined ? "" : `"name":${quote(dag.name)},`;
  return `{"args":[${args}],"kind":"dag",${name}"operator":${json(dag.operator)},"printable":${quote(show(dag))}}`;
}

function json(value: Raw): string {
  if (value === undefined) return "null";
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  if (value instanceof Def) return quote({ def: value.name, kind: "def", printable: value.name });
  if (isList(value)) return `[${value.map(json)}]`;
  if (value instanceof Bits) return `[${Array.from({ length: value.width }, (_, at) => bitJson(value.raw(at)))}]`;
  if (value instanceof Dag) return dagJson(value);
  if (!(value instanceof Unresolved)) return quote(asString(value));
  const printable = show(value);
  return quote(
    /^[\w:]+$/.test(printable) ? { kind: "var", printable, var: printable } : { kind: "complex", printable },
  );
}

function places(def: Def): string[] {
  const spans: Span[] = [def.span];
  for (let defm = def.expansion; defm; defm = defm.outer) spans.push(defm.call);
  return spans.map(({ source, start }) => `${basename(source.path)}:${source.locate(start).line}`);
}

function instancesByClass(records: Records, defs: readonly Def[]): string {
  const names = new Map(records.classNames.toSorted(compareText).map((name) => [name, [] as string[]]));
  for (const def of defs) for (const base of def.layout.lineage) names.get(base)?.push(def.name);
  return `{${[...names].map(([base, instances]) => `${quote(base)}:${quote(instances)}`)}}`;
}

export function printJson(records: Records, write: WriteText): void {
  const defs = sortedByName(records);
  const member = rememberingLast((field, value) => `,"${field.name}":${json(value)}`);
  const plans = new Map<RecordLayout, { order: number[]; marked: string; classes: string }>();
  inChunks(write, (add) => {
    add(`{"!instanceof":${instancesByClass(records, defs)},"!tablegen_json_version":1`);
    for (const def of defs) {
      const { layout } = def;
      const { fields } = layout;
      const plan = plans.get(layout) ?? {
        order: [...fields.keys()].sort((a, b) => compareText(fields[a].name, fields[b].name)),
        marked: quote(fields.filter((field) => field.mayStayUnresolved).map((field) => field.name)),
        classes: quote(layout.lineage),
      };
      plans.set(layout, plan);
      const name = quote(def.name);
      add(`,${name}:{"!anonymous":${def.anonymous},"!fields":${plan.marked},"!locs":${quote(places(def))}`);
      add(`,"!name":${name},"!superclasses":${plan.classes}`);
      for (const slot of plan.order) add(member(fields[slot], def.raw(slot)));
      add("}");
    }
    add("}\n");
  });
}
