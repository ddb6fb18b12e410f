// The text, with each line's results beside it.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { Annotation, EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { LineResult } from "tdgen/runtime";
import { ResultsWidget } from "./results.ts";

const newResults = StateEffect.define<DecorationSet>();
const fromAddress = Annotation.define<true>();

const resultsField = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (results, { effects, changes }) => effects.find((each) => each.is(newResults))?.value ?? results.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export class SourceEditor {
  private readonly view: EditorView;

  /** `onChange` hears what the user does, and not what `show` does. */
  constructor(parent: Element, onChange: (text: string, line: number) => void) {
    const listener = EditorView.updateListener.of(({ docChanged, selectionSet, transactions }) => {
      if ((docChanged || selectionSet) && !transactions.some((each) => each.annotation(fromAddress)))
        onChange(this.view.state.doc.toString(), this.cursorLine);
    });
    const extensions = [
      lineNumbers(),
      history(),
      highlightActiveLine(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      placeholder("An instruction, or its bytes in hex"),
      EditorState.tabSize.of(4),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Assembly, hex or a listing" }),
      resultsField,
      listener,
    ];
    this.view = new EditorView({ parent, extensions });
  }

  private get cursorLine(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  show(text: string, line: number): void {
    const { view } = this;
    const annotations = fromAddress.of(true);
    if (text !== view.state.doc.toString()) {
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, annotations, effects: newResults.of(Decoration.none) });
    }
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    if (line !== this.cursorLine) view.dispatch({ selection: { anchor: from }, annotations, scrollIntoView: true });
  }

  /** Each side's results must be for the text as it stands. */
  showResults(processors: readonly string[], sides: readonly (readonly LineResult[])[]): void {
    const { doc } = this.view.state;
    const byLine = sides.map((results) => new Map(results.map((result) => [result.line, result])));
    const lines = new Set(sides.flat().map(({ line }) => line));
    const widgets = [...lines].map((line) => {
      const widget = new ResultsWidget(
        processors,
        byLine.map((results) => results.get(line)),
      );
      return Decoration.widget({ widget, side: 1 }).range(doc.line(Math.min(line, doc.lines)).to);
    });
    // Results make lines taller, which could push the cursor's out of sight.
    const keepCursor = EditorView.scrollIntoView(this.view.state.selection.main.head, { yMargin: 40 });
    this.view.dispatch({ effects: [newResults.of(Decoration.set(widgets, true)), keepCursor] });
  }
}
