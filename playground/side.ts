// One of the two processors: its worker, and what that has last said.
import catalogue from "playground:catalogue";
import type { FromWorker, LineDetail, LineQuestion, LineResults, ToWorker } from "./protocol.ts";

const MOST_SECONDS = 10;
const MOST_CHARACTERS = 500_000;

export const targetOf = (processor: string): string | undefined =>
  Object.keys(catalogue).find((target) => catalogue[target].includes(processor));

export class ProcessorSide {
  readonly processor: string;
  /** Of the text last answered, which may be older than the one asked about. */
  lines: LineResults | undefined;
  detail: LineDetail | undefined;
  failure: { readonly message: string; readonly canRetry: boolean } | undefined;
  isLoaded = false;
  private readonly onChange: () => void;
  private worker: Worker | undefined;
  private wanted: LineQuestion | undefined;
  private sent: LineQuestion | undefined;
  private answered: LineQuestion | undefined;
  private watchdog: number | undefined;

  constructor(processor: string, onChange: () => void) {
    this.processor = processor;
    this.onChange = onChange;
  }

  /** Whether `lines` is for the text last asked about. */
  get hasLines(): boolean {
    return this.failure !== undefined || this.answered?.text === this.wanted?.text;
  }

  /** Whether `detail` is for the instruction last asked about, too. */
  get isSettled(): boolean {
    const { answered, wanted, failure } = this;
    return (
      failure !== undefined || (this.hasLines && answered?.line === wanted?.line && answered?.index === wanted?.index)
    );
  }

  /** While the worker is busy, only the newest question waits. A new text gets a new try after a failure. */
  ask(question: LineQuestion): void {
    if (question.text !== this.wanted?.text) this.failure = undefined;
    this.wanted = question;
    const target = targetOf(this.processor);
    if (this.failure) return;
    if (target === undefined) this.giveUp(`There is no processor called '${this.processor}'.`, false);
    else if (question.text.length > MOST_CHARACTERS)
      this.giveUp(`The text is longer than the limit of ${MOST_CHARACTERS.toLocaleString("en")} characters.`, false);
    else if (this.worker) this.sendNext();
    else this.start(target);
  }

  stop(): void {
    this.worker?.terminate();
    clearTimeout(this.watchdog);
    this.worker = this.sent = this.answered = this.lines = this.detail = this.failure = undefined;
    this.isLoaded = false;
  }

  private start(target: string): void {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const receive = (message: FromWorker): void => {
      if (worker !== this.worker) return;
      this.receive(message);
      this.onChange();
    };
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => receive(data));
    worker.addEventListener("error", () => receive({ kind: "failed", message: "a script is missing" }));
    worker.postMessage({ module: `${target}/${this.processor}.js` } satisfies ToWorker);
    this.worker = worker;
  }

  private sendNext(): void {
    if (!this.isLoaded || this.sent || this.isSettled) return;
    this.sent = this.wanted;
    this.worker?.postMessage(this.sent);
    this.watchdog = setTimeout(() => {
      const isOutdated = this.sent?.text !== this.wanted?.text;
      if (isOutdated) this.stop();
      else this.giveUp(`Stopped at the limit of ${MOST_SECONDS} seconds.`, true);
      this.onChange();
    }, MOST_SECONDS * 1000);
  }

  private receive(message: FromWorker): void {
    if (message.kind === "loaded") this.isLoaded = true;
    else if (message.kind === "failed")
      this.giveUp(`${this.processor} ${this.isLoaded ? "failed" : "did not load"}: ${message.message}.`, true);
    else {
      clearTimeout(this.watchdog);
      [this.answered, this.sent] = [this.sent, undefined];
      this.lines = message.lines ?? this.lines;
      this.detail = message.detail;
    }
  }

  private giveUp(message: string, canRetry: boolean): void {
    this.stop();
    this.failure = { message, canRetry };
  }
}
