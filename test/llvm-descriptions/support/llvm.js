// LLVM's descriptions, from LLVM_SOURCE, and the tools of the same version, from LLVM_BIN.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const { LLVM_SOURCE, LLVM_BIN } = process.env;
export const MISSING =
  LLVM_SOURCE && LLVM_BIN ? undefined : "set LLVM_SOURCE to LLVM's llvm/ folder, and LLVM_BIN to that version's tools";
export const pathOfTool = (name) => join(LLVM_BIN, name);

export function description(target) {
  const folder = join(LLVM_SOURCE, "lib/Target", target);
  const includeDirs = [join(LLVM_SOURCE, "include"), folder];
  const file = join(folder, `${target === "PowerPC" ? "PPC" : target}.td`);
  return { file, includeDirs, flags: includeDirs.flatMap((each) => ["-I", each]) };
}

/**
 * What llvm-mc makes of each byte string: its `record` and `text`, or undefined.
 * `marker` is an instruction that occurs nowhere else, which is put between them.
 */
export function disassembleEach(llvmMc, flags, codes, marker) {
  const group = (bytes) => `[${Array.from(bytes, (byte) => `0x${byte.toString(16)}`).join(" ")}]\n`;
  const input = [marker, ...codes.flatMap((code) => [code, marker])].map(group).join("");
  const options = { input, encoding: "utf8", maxBuffer: 2 ** 30 };
  const { stdout, signal } = spawnSync(llvmMc, ["--disassemble", "--show-inst", ...flags], options);
  const lines = stdout.matchAll(/^\t(.*?)\s*(?:\/\/|[#;!@]) <MCInst #\d+ (\w+)/gm);
  const [first, ...rest] = Array.from(lines, ([, text, record]) => ({ text: text.replace(/\s+/g, " "), record }));
  const results = [];
  let pending;
  for (const line of rest) {
    if (line.text !== first.text) pending ??= line;
    else [results[results.length], pending] = [pending, undefined];
  }
  if (results.length !== codes.length) throw new Error(`llvm-mc stopped after ${results.length} (${signal})`);
  return results;
}

/** corpus.cpp as clang compiles it. The host's headers serve, as the targets have the same sizes of types. */
export function compiledCorpus(triple, march) {
  const folder = join(tmpdir(), "tdgen-corpus-22");
  const path = join(folder, `${triple}-${march}.o`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true });
  const library = `c++/${readdirSync("/usr/include/c++").sort((a, b) => b - a)[0]}`;
  const headers = [library, `x86_64-linux-gnu/${library}`, "x86_64-linux-gnu", ""];
  execFileSync("clang++-22", [
    ...[`--target=${triple}`, `-march=${march}`, "-O3", "-ffast-math", "-w", "-D__x86_64__"],
    ...headers.flatMap((each) => ["-isystem", `/usr/include/${each}`]),
    ...["-c", join(import.meta.dirname, "corpus.cpp"), "-o", `${path}.${process.pid}`],
  ]);
  renameSync(`${path}.${process.pid}`, path);
  return path;
}

/** Each distinct instruction of a little-endian object file: its `bytes`, and its `count`. */
export function instructionsIn(path) {
  const listing = execFileSync("llvm-objdump-22", ["-d", path], { encoding: "utf8", maxBuffer: 2 ** 30 });
  const counts = new Map();
  for (const [, before, after] of listing.matchAll(/^ +\w+: (\w+) +\t|\/\/ \w{12}: ([\dA-F]{8}(?: [\dA-F]{8})*)/gm)) {
    counts.set(before ?? after, (counts.get(before ?? after) ?? 0) + 1);
  }
  const bytesOf = (words) => Buffer.concat(words.split(" ").map((word) => Buffer.from(word, "hex").reverse()));
  return Array.from(counts, ([words, count]) => ({ bytes: bytesOf(words), count }));
}

/** The records whose fixed bits are not those that -gen-emitter starts from. For little-endian words of up to 32 bits. */
export function differencesFromEmitter(tblgen, args, codec) {
  const source = execFileSync(tblgen, ["-gen-emitter", ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
  const bases = new Map(
    Array.from(source.matchAll(/UINT64_C\((\d+)\),\s*\/\/ (\w+)/g), ([, bits, name]) => [name, bits]),
  );
  const { entries } = codec.decoder;
  const differs = ({ record, mask, match }) => !bases.has(record) || (bases.get(record) & mask[0]) !== match[0];
  return { compared: entries.length, differing: entries.filter(differs).map(({ record }) => record) };
}
