// One page that needs nothing else: no network, and no script to be read.

import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
import { count, firstFew } from "../../../runtime/diagnostics/wording.ts";
import type { CodeFinding } from "../code/findings.ts";
import type { ComparedPair } from "../compare/compare.ts";
import type { Diff } from "../compare/diff.ts";
import { syntaxOf } from "../compare/entries.ts";
import { groupBy, unique } from "../table/collections.ts";
import type { LinkedRow } from "../table/linked.ts";
import { type Diagram, diagrams } from "./diagrams.ts";
import { MATRIX_LEGEND, MATRIX_TITLE, showRow } from "./matrix.ts";
import { HAZARDS_TITLE, hazardFamily, outline } from "./outline.ts";
import diagram from "./page/diagram.html.hbs";
import findings from "./page/findings.html.hbs";
import heading from "./page/heading.html.hbs";
import matrix from "./page/matrix.html.hbs";
import page from "./page/page.html.hbs";
import script from "./page/script/main.ts?bundle";
import step from "./page/step.html.hbs";
import style from "./page/style.css?bundle";
import { SearchIndexBuilder, StepTouches } from "./touches.ts";

const DIAGRAMS_IN_VIEW = 1;
const MOST_IN_TAB = 2;

export function htmlReport(diff: Diff): string {
  const index = new SearchIndexBuilder(diff.steps);
  const idOf = idMaker();
  const view = {
    title: diff.processors.join(" → "),
    hasTabs: diff.steps.length > 1,
    hazardsTitle: HAZARDS_TITLE,
    matrix: diff.matrix && matrixView(diff, index, idOf),
    steps: diff.steps.map((each) => stepView(each, index, idOf)),
  };
  return renderPage({ ...view, index: JSON.stringify(index.finish()) });
}

/** The page for `diff --code`. */
export function htmlFindings(title: string, summary: string, after: string, rows: readonly CodeFinding[]): string {
  return renderPage({ title, findings: { summary, after, rows } });
}

function renderPage(view: object): string {
  const templates = Object.entries({ diagram, findings, heading, matrix, step });
  const partials = Object.fromEntries(templates.map(([name, each]) => [name, Handlebars.template(each)]));
  return Handlebars.template(page)({ ...view, script, style }, { partials });
}

type IdMaker = (...parts: string[]) => string;

/** Ids are made of names, so that a link still works in the next report. They need no escaping in an address. */
function idMaker(): IdMaker {
  const used = new Set<string>();
  return (...parts) => {
    const stem = parts.map((part) => part.replace(/[^\w./-]+/g, "-")).join("/");
    let id = stem;
    for (let number = 2; used.has(id); number++) id = `${stem}-${number}`;
    used.add(id);
    return id;
  };
}

function matrixView({ processors, steps, matrix = [] }: Diff, index: SearchIndexBuilder, idOf: IdMaker): object {
  const id = idOf("matrix");
  const known = steps.flatMap(({ pairing }) => [...pairing.pairs.flat(), ...pairing.removed, ...pairing.added]);
  const byName = new Map(known.map((row) => [row.name, row]));
  const rows = matrix.map(showRow).map((row) => {
    const linked = byName.get(row.name);
    return { ...row, ...(linked && syntaxOf(linked)), touches: index.setOf([row.name, ...row.formerNames]) };
  });
  const texts = [...processors, ...rows.flatMap(({ cells }) => cells.map(({ text }) => text))];
  return {
    id,
    title: MATRIX_TITLE,
    legend: MATRIX_LEGEND,
    processors,
    cellWidth: texts.reduce((most, { length }) => Math.max(most, length), 0),
    sections: Array.from(
      groupBy(rows, ({ format }) => format),
      ([title, rows]) => ({ id: idOf(id, title), title, rows }),
    ),
  };
}

function stepView(pair: ComparedPair, index: SearchIndexBuilder, idOf: IdMaker): object {
  const { comparison, pairing } = pair;
  const { before, after, processors } = comparison;
  const content = outline(comparison, false);
  const touches = new StepTouches(pair);
  const id = idOf(processors ? (processors.changed[0] ?? "processors") : `${before}-${after}`);
  const byFormat = groupBy(diagrams(pairing, [before, after]), ({ format }) => format);
  const diagramView = ({ rows, html }: Diagram): object => ({
    html,
    caption: captionOf(rows),
    touches: index.setOf(rows.map(({ name }) => name)),
  });
  // Every hazard is listed, folded under the first of its family.
  const families = [...groupBy(content.hazards, hazardFamily).values()];
  return {
    ...content,
    id,
    before,
    after,
    tab: processors ? firstFew(processors.changed, MOST_IN_TAB) || "Processors" : content.title,
    isRevision: Boolean(processors?.changed.length),
    hazardCount: content.hazards.length,
    hazardsId: idOf(id, "hazards"),
    hazards: families.map((family) => ({
      rows: family.map((hazard) => ({ ...hazard, touches: index.setOf(touches.ofHazard(hazard)) })),
      more: family.length - 1,
    })),
    sections: content.sections.map(({ title, format, lists }) => {
      const drawn = (byFormat.get(format ?? "") ?? []).map(diagramView);
      return {
        id: idOf(id, title),
        title,
        lists: lists.map((list) => ({
          ...list,
          items: list.items.map((text) => ({ text, touches: index.setOf(touches.ofItem(text, list, format)) })),
        })),
        diagrams: drawn.slice(0, DIAGRAMS_IN_VIEW),
        otherDiagrams: drawn.slice(DIAGRAMS_IN_VIEW),
      };
    }),
  };
}

function captionOf(rows: readonly LinkedRow[]): string {
  const others = unique(rows.map(({ name }) => name)).length - 1;
  const first = syntaxOf(rows[0])?.syntax ?? rows[0].name;
  return others > 0 ? `${first} and ${count(others, "other")}` : first;
}
