// Compares a codec's listing of an object file with llvm-objdump's.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readElf } from "tdgen/runtime";

const sectionsOf = (path) => readElf(readFileSync(path)).sections;

/** By section and address, each instruction's mnemonic and operands, without the symbol or comment after them. */
function textsIn(listing) {
  const texts = new Map();
  let section;
  for (const [, name, address, text] of listing.matchAll(/^Disassembly of section (.*):|^ +(\w+): [\w ]+\t(.*)/gm)) {
    section = name ?? section;
    if (text)
      texts.set(
        `${section} ${address}`,
        text
          .replace(/ <.*|\s*\/\/.*/, "")
          .replace(/\s+/g, " ")
          .trim(),
      );
  }
  return texts;
}

/** `differing` has a pair of texts for each instruction that is printed otherwise: ours, then LLVM's. */
export function compareListings(codec, path, flags = []) {
  const options = { encoding: "utf8", maxBuffer: 2 ** 30 };
  const theirs = textsIn(execFileSync("llvm-objdump-22", ["-d", ...flags, path], options));
  const ours = textsIn(codec.disassemble(sectionsOf(path), { listing: true }));
  const differing = [...theirs].map(([place, text]) => [ours.get(place), text]).filter(([a, b]) => a !== b);
  return { total: theirs.size, differing };
}
