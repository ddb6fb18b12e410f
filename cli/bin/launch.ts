#!/usr/bin/env node
// Runs the bundle of main.ts from V8's cached bytecode, which halves the time that a command takes to start.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runScript } from "../../generator/project/bytecode-cache.ts";

const [command, ...args] = process.argv.slice(2);
const isLight =
  ["asm", "disasm", "isel", "run", "records"].includes(command) && !args.some((arg) => arg.startsWith("--td"));
// These have bundles of their own, without the generator.
const path = join(__dirname, `${isLight ? command : "program"}.js`);
// A bundle is ASCII, and decoding it as UTF-8 would cost 2 ms.
const text = readFileSync(path, "latin1");
runScript({ text, filename: pathToFileURL(path).href, bytecodePath: `${path}.bytecode` }, require);
