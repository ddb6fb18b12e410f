import { readFileSync, writeFileSync } from "node:fs";

/** Compares text with a file. `UPDATE_EXPECTED=1 npm test` rewrites the file first. */
export function matchesFile(t, text, path) {
  if (process.env.UPDATE_EXPECTED) writeFileSync(path, text);
  t.is(text, readFileSync(path, "utf8"));
}
