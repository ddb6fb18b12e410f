// Input and output. A file is replaced only once its new content is whole, and never if the command has read it.

import {
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  rmSync,
  type Stats,
  statSync,
} from "node:fs";
import { dirname, resolve } from "node:path";
import { utf16Fault } from "../runtime/diagnostics/encoding.ts";
import { fail, Source } from "../runtime/diagnostics/index.ts";
import { draftOf, replaceFiles } from "./replace.ts";
import { UsageError } from "./report.ts";
import { readStandardInput, STDERR, STDIN, STDOUT, writeAll } from "./streams.ts";

export interface InputFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

/** Paths and descriptors. */
const inputs = new Set<string | number>();

/** Keeps the command's output from replacing these files. */
export function protect(paths: Iterable<string>): void {
  for (const path of paths) inputs.add(path);
}

/** Reads a file, or standard input when there is no path or it is `-`. */
export function readInput(path: string | undefined): InputFile {
  const piped = path === undefined || path === "-";
  const name = piped ? "<stdin>" : path;
  inputs.add(piped ? STDIN : path);
  return { path: name, bytes: attempt(`read '${name}'`, () => (piped ? readStandardInput() : readFileSync(path))) };
}

/** Refuses, by name, the kinds of file that are most often given in place of text. */
export function requireText(input: InputFile): InputFile {
  const fault = utf16Fault(input.path, new TextDecoder().decode(input.bytes.subarray(0, 4)));
  if (fault) fail(fault);
  return refuseBitcode(input);
}

export function refuseBitcode(input: InputFile): InputFile {
  const start = Buffer.from(input.bytes.subarray(0, 4)).toString("hex");
  if (start === "4243c0de" || start === "dec0170b")
    fail(`'${input.path}' is LLVM bitcode: llvm-dis turns it into text`);
  return input;
}

export function readSource(path: string | undefined): Source {
  const input = requireText(readInput(path));
  return new Source(input.path, new TextDecoder().decode(input.bytes));
}

export type Write = (chunk: string | Uint8Array) => void;

/** Streams what `produce` writes to a file, or to standard output when there is no path or it is `-`. */
export function writeOutput(path: string | undefined, produce: (write: Write) => void): void {
  const writeTo = (descriptor: number): void => produce((chunk) => writeAll(descriptor, chunk));
  if (path === undefined || path === "-") {
    writeTo(STDOUT);
    return;
  }
  refuseToOverwrite(path);
  const existing = statsOf(path);
  const stream = [STDOUT, STDERR].find((descriptor) => isSameFile(existing, statsOf(descriptor)));
  if (stream !== undefined) writeTo(stream);
  // A device, a pipe or a descriptor that the shell has opened must be written to and not replaced.
  else if (existing && (!existing.isFile() || /^\/(dev|proc\/\w+)\/fd\//.test(resolve(path))))
    withFile(path, path, "a", writeTo);
  else {
    const target = attempt(`write '${path}'`, () => followLinks(path));
    // The output may take long to produce. Until it is whole its file has no name, so a killed run leaves nothing.
    withFile(path, draftOf(target), "w+", (spool) => {
      rmSync(draftOf(target));
      writeTo(spool);
      replaceFiles([{ path: target, mode: existing?.mode, fill: (descriptor) => copy(spool, descriptor) }]);
    });
  }
}

export function refuseToOverwrite(output: string | undefined): void {
  const written = output === undefined || output === "-" ? undefined : statsOf(output);
  if (written?.isFile() && [...inputs].some((input) => isSameFile(written, statsOf(input))))
    throw new UsageError(`the output '${output}' would overwrite the input`);
}

function statsOf(file: string | number): Stats | undefined {
  try {
    return typeof file === "number" ? fstatSync(file) : statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function isSameFile(a: Stats | undefined, b: Stats | undefined): boolean {
  return a !== undefined && a.ino !== 0 && a.ino === b?.ino && a.dev === b.dev;
}

/** Unlike `realpath`, it also follows a link to a file that is not there yet. */
function followLinks(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? followLinks(resolve(realpathSync(dirname(path)), readlinkSync(path))) : path;
}

function withFile(name: string, path: string, flags: string, use: (descriptor: number) => void): void {
  const descriptor = attempt(`write '${name}'`, () => openSync(path, flags));
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function copy(from: number, to: number): void {
  const buffer = Buffer.allocUnsafe(1 << 18);
  for (let position = 0, size = 1; size > 0; position += size) {
    size = readSync(from, buffer, 0, buffer.length, position);
    writeAll(to, buffer.subarray(0, size));
  }
}

function attempt<T>(action: string, run: () => T): T {
  try {
    return run();
  } catch (failure) {
    return fail(`cannot ${action}: ${(failure as Error).message.replace(/^\w+: |, \w+( '.*')?$/g, "")}`);
  }
}
