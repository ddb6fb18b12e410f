// One page that needs nothing else: no network, and no script to be read.

import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
import { count } from "../../../runtime/diagnostics/wording.ts";
import type { ComparedPair } from "../compare/compare.ts";
import type { Diff } from "../compare/diff.ts";
import { groupBy } from "../table/collections.ts";
import { type Diagram, diagrams } from "./diagrams.ts";
import { MATRIX_LEGEND, MATRIX_TITLE, showRow } from "./matrix.ts";
import { HAZARDS_TITLE, hazardFamily, outline } from "./outline.ts";
import diagram from "./page/diagram.html.hbs";
import page from "./page/page.html.hbs";
import script from "./page/script.html.hbs";
import style from "./page/style.html.hbs";

const DIAGRAMS_IN_VIEW = 1;

export function htmlReport({ processors, steps, matrix }: Diff): string {
  const partials = {
    diagram: Handlebars.template(diagram),
    script: Handlebars.template(script),
    style: Handlebars.template(style),
  };
  const formats = groupBy(matrix?.map(showRow) ?? [], ({ format }) => format);
  const view = {
    title: processors.join(" → "),
    processors,
    hazardsTitle: HAZARDS_TITLE,
    steps: steps.map(stepView),
    matrix: matrix && {
      title: MATRIX_TITLE,
      legend: MATRIX_LEGEND,
      formats: [...formats].map(([format, rows]) => ({ format, rows })),
    },
  };
  return Handlebars.template(page)(view, { partials });
}

function stepView({ comparison, pairing }: ComparedPair): object {
  const { before, after } = comparison;
  const content = outline(comparison, false);
  const byFormat = groupBy(diagrams(pairing), ({ format }) => format);
  const diagramView = ({ names, words }: Diagram): object => ({
    caption: names.length > 1 ? `${names[0]} and ${count(names.length - 1, "other")}` : names[0],
    names: names.join(" "),
    words: words.map(({ ruler, lanes }) => ({
      ruler,
      lanes: lanes.map(({ side, cells }) => ({
        side,
        processor: comparison[side],
        cells: cells.map((cell) => ({
          ...cell,
          digits: cell.role === "fixed" && [...cell.text],
          length: cell.text.length,
        })),
      })),
    })),
  });
  // Every hazard is listed, folded under the first of its family.
  const groups = groupBy(content.hazards, hazardFamily);
  return {
    ...content,
    before,
    after,
    hazardCount: content.hazards.length,
    hazards: [...groups.values()].map(([first, ...rest]) => ({ rows: [first, ...rest], more: rest.length })),
    sections: content.sections.map((section) => {
      const all = byFormat.get(section.format ?? "") ?? [];
      const shown = all.filter(({ isChanged }, index) => isChanged || index === 0).map(diagramView);
      return {
        ...section,
        diagrams: shown.slice(0, DIAGRAMS_IN_VIEW),
        otherDiagrams: shown.slice(DIAGRAMS_IN_VIEW),
      };
    }),
  };
}
