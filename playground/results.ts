// One line's results on both processors.
import { type EditorView, WidgetType } from "@codemirror/view";
import type { LineResult } from "tdgen/runtime";
import { element } from "./element.ts";

export class ResultsWidget extends WidgetType {
  private readonly processors: readonly string[];
  private readonly results: readonly (LineResult | undefined)[];

  constructor(processors: readonly string[], results: readonly (LineResult | undefined)[]) {
    super();
    this.processors = processors;
    this.results = results;
  }

  override eq({ processors, results }: ResultsWidget): boolean {
    return JSON.stringify([processors, results]) === JSON.stringify([this.processors, this.results]);
  }

  toDOM(view: EditorView): HTMLElement {
    const cells = this.results.map((result, side) =>
      element("span", { className: "result", title: this.processors[side] }, ...rowsOf(result, this.results[1 - side])),
    );
    const shown = element("span", { className: "results" }, ...cells);
    // The line is chosen without taking the focus, which on a phone would bring up the keyboard.
    shown.addEventListener("click", () => {
      if (getSelection()?.isCollapsed !== false) view.dispatch({ selection: { anchor: view.posAtDOM(shown) } });
    });
    return shown;
  }
}

function rowsOf(result: LineResult | undefined, other: LineResult | undefined): HTMLElement[] {
  if (!result) return [];
  const instructions = result.instructions.flatMap(({ bytes, text }, index) => [
    element("span", { className: "bytes" }, ...markedBytes(bytes, other?.instructions[index]?.bytes)),
    element("span", { className: text === undefined ? "error" : "text" }, text ?? "not an instruction"),
  ]);
  return [
    ...result.errors.map((message) => element("span", { className: "error" }, message)),
    ...instructions,
    ...result.notes.map((note) => element("span", { className: "note" }, note)),
  ];
}

function markedBytes(bytes: string, other = bytes): (HTMLElement | string)[] {
  const others = other.split(" ");
  return bytes.split(" ").flatMap((byte, index) => [byte === others[index] ? byte : element("b", {}, byte), " "]);
}
