// The command line's options for reading assembly text.
import { existsSync, statSync } from "node:fs";
import type { AssembleOptions } from "../tools/index.ts";
import { readInput } from "./files.ts";
import { UsageError } from "./report.ts";

export interface SourceArguments {
  readonly defsym?: readonly string[];
  readonly includeDir?: readonly string[];
}

export function assembleOptions({ defsym = [], includeDir = [] }: SourceArguments): AssembleOptions {
  return { defsym: Object.fromEntries(defsym.map(readDefinition)), includeDirs: includeDir, readFile: readIncluded };
}

/** A folder, a pipe or a device is no file to include. */
function readIncluded(path: string): Uint8Array | undefined {
  return existsSync(path) && statSync(path).isFile() ? readInput(path === "-" ? "./-" : path).bytes : undefined;
}

/** The value is an integer as assembly writes it. */
function readDefinition(text: string): [name: string, value: bigint] {
  const [, name, minus, digits] = /^([^=]+)=(-?)(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)$/i.exec(text) ?? [];
  if (name === undefined) throw new UsageError(`--defsym takes NAME=INTEGER, and not '${text}'`);
  const magnitude = BigInt(digits.replace(/^0(?=\d)/, "0o"));
  return [name, minus ? -magnitude : magnitude];
}
