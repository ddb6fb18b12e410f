// Descriptions that start with findings/head.inc.
import { readFileSync } from "node:fs";
import { check, loadCodecs, Source } from "tdgen";
import { scratchFile } from "../support/cli.js";

const HEAD = readFileSync(new URL("findings/head.inc", import.meta.url), "utf8");

export const source = (text) => new Source("cpu.td", `${HEAD}${text}\n`);
export const load = (t, text) => loadCodecs(scratchFile(t, "cpu.td", source(text).text));
export const messages = (text) => check(source(text)).map(({ message }) => message);
