import { readFileSync } from "node:fs";
import { scratchFile } from "../../support/cli.js";

export const SMALL = readFileSync(new URL("../small.td", import.meta.url), "utf8");

/** The path of a description that has small.td's records, and then these. */
export const smallWith = (t, records = "") => scratchFile(t, "t.td", SMALL + records);
