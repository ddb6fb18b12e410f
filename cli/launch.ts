#!/usr/bin/env node
// Runs the bundle of main.ts from V8's cached bytecode, which halves the time that a command takes to start.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runScript } from "../generator/project/bytecode-cache.ts";

const path = join(__dirname, "program.js");
// Each command runs other functions, so each has a cache of its own.
const command = ["asm", "disasm", "isel"].includes(process.argv[2]) ? process.argv[2] : "other";
const bytecodePath = `${path}.${command}.bytecode`;
// The bundle is ASCII, and decoding it as UTF-8 would cost 4 ms.
runScript({ text: readFileSync(path, "latin1"), filename: pathToFileURL(path).href, bytecodePath }, require);
