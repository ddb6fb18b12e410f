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

/** A file's statements, without comments, blank lines, or what a binary does not keep. */
export function statements(text) {
  return text
    .split("\n")
    .map((line) =>
      line
        .replace(/\/\/.*| v_name=\w+|^\.funcdecl.*/g, "")
        .replace(/\s+/g, " ")
        .trim(),
    )
    .filter((line) => line !== "");
}

/** A small kernel whose code, from line 11 on, is `body`. */
export function kernel(body) {
  const general = Object.entries({ D: "d", F: "f", Q: "uq", W: "uw" }).map(
    ([name, type]) => `.decl ${name} v_type=G type=${type} num_elts=64`,
  );
  const others = [".decl A v_type=A num_elts=2", ".decl P v_type=P num_elts=16"];
  return [".version 4.1", '.kernel "k"', ...general, ...others, '.function "main"', "main:", body].join("\n");
}
