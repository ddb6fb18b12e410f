// The chosen instruction on both processors: its bits aligned, and then each side's fields.
import { diagramHtml, type Explanation, effectLines, explainedLanes } from "tdgen/runtime";
import { element } from "./element.ts";
import type { LineDetail } from "./protocol.ts";

export interface ChosenSide {
  readonly processor: string;
  readonly detail: LineDetail | undefined;
  /** Why the line has no instruction here. */
  readonly reasons: readonly string[];
}

/** `step` chooses another of the line's instructions. */
export function detailOf(
  line: number,
  index: number,
  sides: readonly ChosenSide[],
  step: (index: number) => void,
): HTMLElement[] {
  const hasNext = sides.some(({ detail }) => detail?.hasNext);
  const isOneOfMany = hasNext || index > 0;
  const heading = element(
    "div",
    { className: "heading" },
    element("h2", {}, `Line ${line}${isOneOfMany ? `, instruction ${index + 1}` : ""}`),
  );
  if (isOneOfMany) {
    heading.append(
      element("button", { id: "previous", disabled: index === 0, onclick: () => step(index - 1) }, "Previous"),
      element("button", { id: "next", disabled: !hasNext, onclick: () => step(index + 1) }, "Next"),
    );
  }
  // A packet has an explanation for each word.
  const length = Math.max(1, ...sides.map(({ detail }) => detail?.explanations.length ?? 0));
  const words = Array.from({ length }, (_, word) => wordOf(sides, word));
  if (words.some((word) => word.querySelector("mark, .before, .after"))) heading.append(legend());
  return [heading, ...words];
}

function legend(): HTMLElement {
  return element(
    "p",
    { className: "note" },
    element("mark", {}, "Marked"),
    " bits differ. Red and green fields have moved, gone or come.",
  );
}

function wordOf(sides: readonly ChosenSide[], word: number): HTMLElement {
  const [before, after] = sides.map(({ processor, detail }) => [processor, detail?.explanations[word]] as const);
  const columns = sides.map(({ processor, detail, reasons }) => {
    const explanation = detail?.explanations[word];
    const errors = word === 0 ? [...reasons, ...(detail?.errors ?? [])] : [];
    const content = explanation
      ? fieldsOf(explanation)
      : errors.map((text) => element("p", { className: "error" }, text));
    return element("div", {}, ...(content.length > 0 ? [element("h3", {}, processor), ...content] : []));
  });
  return element(
    "article",
    {},
    element("figure", { innerHTML: diagramHtml(explainedLanes(before, after)) }),
    element("div", { className: "sides" }, ...columns),
  );
}

function fieldsOf({ text, format, size, problem, fields, effects }: Explanation): HTMLElement[] {
  const row = (tag: "th" | "td", cells: readonly string[]): HTMLElement =>
    element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  // Bits with no name are in the diagram, and are worth a row only when they are wrong.
  const rows = fields
    .filter(({ name, expected }) => name !== "" || expected !== undefined)
    .map(({ name, pieces, value, expected, meaning }) => {
      const bits = pieces.map(({ high, low }) => (high === low ? `${low}` : `${high}-${low}`)).join(", ");
      return row("td", [bits, name, expected === undefined ? value : `${value} → ${expected}`, meaning]);
    });
  return [
    ...(problem ? [element("p", { className: "error" }, problem)] : []),
    element(
      "p",
      {},
      element("code", {}, text),
      " ",
      element("span", { className: "note" }, `${format}, ${size * 8} bits`),
    ),
    ...(effects ? effectLines(effects) : []).map((line) => element("p", { className: "effects" }, line)),
    element("table", {}, row("th", ["bits", "field", "value", "meaning"]), ...rows),
  ];
}
