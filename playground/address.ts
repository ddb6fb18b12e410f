// All that the page shows follows from its address, so that it can be reloaded, shared and gone back to.

export interface PlaygroundState {
  readonly processors: readonly string[];
  readonly text: string;
  /** The line of the cursor, from 1, and which of its instructions is drawn, from 0. */
  readonly line: number;
  readonly index: number;
}

export function addressOf({ processors: [a, b], text, line, index }: PlaygroundState): string {
  return `#${new URLSearchParams({ a, b, line: `${line}`, ...(index > 0 && { index: `${index}` }), text })}`;
}

/** What the address leaves out comes from `usual`. */
export function stateIn(address: string, usual: PlaygroundState): PlaygroundState {
  const given = new URLSearchParams(address.slice(1));
  const number = (name: string, least: number): number =>
    Math.max(least, Number.parseInt(given.get(name) ?? "", 10) || 0);
  return {
    processors: ["a", "b"].map((name, side) => given.get(name) ?? usual.processors[side]),
    text: given.get("text")?.replace(/\r\n?/g, "\n") ?? usual.text,
    line: number("line", 1),
    index: number("index", 0),
  };
}

/** Browsers limit how often an address may change. */
const WRITE_DELAY = 100;
/** Typing after a pause this long is a new step for the Back button. */
const PAUSE = 2000;

export class AddressWriter {
  private timer: number | undefined;
  private lastEdit = Number.NEGATIVE_INFINITY;

  write(previous: PlaygroundState, state: PlaygroundState): void {
    const isEdit = previous.text !== state.text;
    const isStep = previous.processors !== state.processors || (isEdit && performance.now() - this.lastEdit > PAUSE);
    if (isEdit) this.lastEdit = performance.now();
    clearTimeout(this.timer);
    if (isStep) {
      history.replaceState(null, "", addressOf(previous));
      history.pushState(null, "", addressOf(state));
    } else this.timer = setTimeout(() => history.replaceState(null, "", addressOf(state)), WRITE_DELAY);
  }

  /** The browser has gone to another address, which a late write must not replace. */
  cancel(): void {
    clearTimeout(this.timer);
    this.lastEdit = Number.NEGATIVE_INFINITY;
  }
}
