// Runs one processor's codec away from the page, which can then stop it.
import { SourceLines } from "tdgen/runtime";
import type { FromWorker, ToWorker } from "../protocol.ts";
import { importGenerated } from "./modules.ts";

type AnyCodec = ConstructorParameters<typeof SourceLines>[0];

let codec: AnyCodec;
let last: { readonly text: string; readonly lines: SourceLines } | undefined;

async function reply(message: ToWorker): Promise<FromWorker> {
  if ("module" in message) {
    codec = (await importGenerated<{ default: AnyCodec }>(message.module)).default;
    return { kind: "loaded" };
  }
  const { text, line, index } = message;
  const isNew = last?.text !== text;
  if (!last || isNew) last = { text, lines: new SourceLines(codec, text) };
  const { results, errors } = last.lines;
  return { kind: "answer", lines: isNew ? { results, errors } : undefined, detail: last.lines.explain(line, index) };
}

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  postMessage(await reply(data).catch(({ message }: Error): FromWorker => ({ kind: "failed", message })));
});
