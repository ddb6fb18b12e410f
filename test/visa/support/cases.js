import { readFileSync } from "node:fs";
import { dg2, pvc, skl, tgllp } from "tdgen/visa";

export const codecs = { skl, tgllp, dg2, pvc };
export const PLATFORMS = Object.keys(codecs);

/** A file of cases/. A line that ends in `//@A,B` is for those platforms only. */
export function caseFor(platform, name) {
  const lines = readFileSync(new URL(`../cases/${name}`, import.meta.url), "utf8").split("\n");
  const isFor = (line) => line.split("//@")[1]?.split(",").includes(platform.toUpperCase()) ?? true;
  return lines.filter(isFor).join("\n");
}

/** A file's statements, without comments, blank lines, or the names that only debuggers see. */
export function statements(text) {
  return text
    .split("\n")
    .map((line) =>
      line
        .replace(/\/\/.*| v_name=\w+/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter((line) => line !== "");
}
