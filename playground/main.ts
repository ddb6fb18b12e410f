// Shows what each line of the input is on two processors, as it is typed.
import catalogue from "playground:catalogue";
import { AddressWriter, addressOf, type PlaygroundState, stateIn } from "./address.ts";
import { detailOf } from "./detail.ts";
import { SourceEditor } from "./editor.ts";
import { element } from "./element.ts";
import { EXAMPLES } from "./examples.ts";
import { ProcessorSide, targetOf } from "./side.ts";

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const selects = [...document.querySelectorAll("select")];
const statuses = [...document.querySelectorAll("output")];
const filePicker = byId("file") as HTMLInputElement;

const [firstExample] = EXAMPLES.values();
const address = new AddressWriter();
const editor = new SourceEditor(byId("editor"), (text, line) => {
  // The editor cannot be changed while it tells of a change.
  if (text !== state.text || line !== state.line) queueMicrotask(() => change({ text, line, index: 0 }));
});
let state = firstExample;
let sides: ProcessorSide[] = [];
let shownResults: unknown[] = [];

function change(changes: Partial<PlaygroundState>): void {
  const next = { ...state, ...changes };
  address.write(state, next);
  enter(next);
}

function enter(next: PlaygroundState): void {
  state = next;
  sides = state.processors.map((processor, index) => {
    selects[index].value = processor;
    if (sides[index]?.processor === processor) return sides[index];
    sides[index]?.stop();
    return new ProcessorSide(processor, refresh);
  });
  editor.show(state.text, state.line);
  refresh();
}

/** The cursor's line, or else the nearest that has a result: a packet's is on its first line. */
function chosenLine(): number | undefined {
  const lines = sides.flatMap((side) => side.lines?.results.map(({ line }) => line) ?? []).sort((a, b) => a - b);
  return lines.findLast((line) => line <= state.line) ?? lines[0];
}

function refresh(): void {
  const line = chosenLine();
  for (const side of sides) side.ask({ text: state.text, line: line ?? 1, index: state.index });
  document.body.ariaBusy = String(!sides.every(({ isSettled }) => isSettled));
  for (const [index, side] of sides.entries()) statuses[index].replaceChildren(...statusOf(side));
  // What is shown stays while an answer is on its way, so that typing does not flicker. A new processor has none yet.
  if (
    sides.some(({ isLoaded, hasLines }) => isLoaded && !hasLines) &&
    sides.every((side) => shownResults.includes(side))
  )
    return;
  const results = sides.map(({ hasLines, lines }) => (hasLines && lines?.results) || undefined);
  const shown = [state.text, ...sides, ...results];
  const isNew = shown.some((each, index) => each !== shownResults[index]);
  shownResults = shown;
  if (isNew)
    editor.showResults(
      state.processors,
      results.map((each) => each ?? []),
    );
  if (isNew || sides.every(({ isLoaded, isSettled }) => isSettled || !isLoaded)) showDetail(line);
}

function showDetail(line: number | undefined): void {
  const chosen = sides.map(({ processor, isSettled, lines, detail }) => ({
    processor,
    detail: isSettled ? detail : undefined,
    reasons: (isSettled && lines?.results.find((result) => result.line === line)?.errors) || [],
  }));
  const focused = document.activeElement?.id;
  byId("detail").replaceChildren(...(line ? detailOf(line, state.index, chosen, (index) => change({ index })) : []));
  if (focused) document.getElementById(focused)?.focus();
}

function statusOf(side: ProcessorSide): HTMLElement[] {
  const { failure, isLoaded, lines } = side;
  if (!failure && !isLoaded) return [element("span", { className: "note" }, "Loading…")];
  const retry = (): void => {
    side.stop();
    refresh();
  };
  return [
    ...(failure ? [failure.message] : (lines?.errors ?? [])).map((text) =>
      element("span", { className: "error" }, text),
    ),
    ...(failure?.canRetry ? [element("button", { onclick: retry }, "Try again")] : []),
  ];
}

/** An example means nothing on another target, so picking one of those brings its own example. */
function pick(side: number, processor: string): void {
  const examples = [...EXAMPLES.values()];
  const isForTarget = ({ processors }: PlaygroundState): boolean => targetOf(processors[0]) === targetOf(processor);
  const current = examples.find(({ text }) => text === state.text);
  const base = (current && !isForTarget(current) && examples.find(isForTarget)) || state;
  change({ ...base, processors: base.processors.with(side, processor), index: 0 });
}

function followAddress(): void {
  address.cancel();
  enter(stateIn(location.hash, firstExample));
}

for (const [side, select] of selects.entries()) {
  for (const [label, ids] of Object.entries(catalogue))
    select.append(element("optgroup", { label }, ...ids.map((id) => new Option(id))));
  select.addEventListener("change", () => pick(side, select.value));
}
for (const [title, example] of EXAMPLES)
  document.querySelector("nav")?.append(" ", element("a", { href: addressOf(example) }, title));
byId("open").addEventListener("click", () => filePicker.click());
filePicker.addEventListener("change", async () => {
  const text = await filePicker.files?.[0]?.text();
  filePicker.value = "";
  if (text !== undefined) change({ text: text.replace(/\r\n?/g, "\n"), line: 1, index: 0 });
});
addEventListener("popstate", followAddress);
followAddress();
