// Compares examples/riscv with LLVM's tools.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadCodecs } from "tdgen";
import { readElf } from "tdgen/runtime";
import { root } from "./cli.js";
import { tool } from "./tools.js";

export const codecs = await loadCodecs(join(root, "examples/riscv/riscv.td"));
const FEATURES = { rv32im: "+m", rv32imc: "+m,+c" };

export function llvmObject(cpu, text, file) {
  tool("llvm-mc-22", ["-triple=riscv32", `-mattr=${FEATURES[cpu]}`, "-filetype=obj", "-o", file], text);
}

/** Each section's bytes and relocations. A local symbol counts as its place, since assemblers name those freely. */
export function contents(bytes) {
  const { sections } = readElf(bytes);
  const nameOf = (index) => sections.find((section) => section.index === index).name;
  const target = ({ symbol, addend }) =>
    symbol.binding === 0 && symbol.section !== undefined
      ? `${nameOf(symbol.section)}+${BigInt(symbol.address) + addend}`
      : `${symbol.name}+${addend}`;
  const isTable = ({ name }) => /^(|\.(rela\..*|symtab|strtab|shstrtab|llvm_addrsig))$/.test(name);
  const described = sections
    .filter((section) => !isTable(section))
    .map(({ name, bytes, relocations = [] }) => [
      name,
      {
        bytes: Buffer.from(bytes)
          .toString("hex")
          .match(/.{1,32}/g),
        relocations: relocations.map((each) => `${each.address} ${each.type} ${target(each)}`),
      },
    ]);
  return Object.fromEntries(described);
}

/** Those of the sections that are loaded. */
export function mappingSymbols(bytes) {
  return readElf(bytes)
    .sections.filter(({ flags }) => flags & 2)
    .flatMap(({ name, symbols }) => symbols.map((each) => `${each.name} ${name}+${each.address}`))
    .filter((line) => line.startsWith("$"))
    .sort();
}

/** A listing's instructions and relocations, less the names that follow addresses. */
export function listedLines(listing) {
  return listing.match(/^\s+[\da-f]+: .*/gm).map((line) => line.replace(/ <.*>$/, ""));
}

export function llvmListing(cpu, bytes, file) {
  writeFileSync(file, bytes);
  return tool("llvm-objdump-22", ["-drz", `--mattr=${FEATURES[cpu]}`, file]);
}
