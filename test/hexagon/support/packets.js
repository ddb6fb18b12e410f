// Our codec on packets written as words in hex, and seeded samples of them.

import { readFileSync } from "node:fs";
import * as hexagon from "tdgen/hexagon";
import { spell, toBytes, toCode } from "../../support/words.js";

/** Each has a table of its own. v71 and v75 have those of v69 and v73. */
export const VERSIONS = [60, 62, 65, 66, 67, 68, 69, 73, 79].map((version) => `hexagonv${version}`);

/** The `[text, code, printed]` of each line of cases.txt. */
export const CASES = readFileSync(new URL("../cases.txt", import.meta.url), "utf8")
  .match(/^[^#\n].*/gm)
  .map((line) => line.split(" | "));

const CODECS = { ...hexagon };
const PARSE_BITS = 0xc000;
const NOT_LAST = 0x4000;

/** `{ a; b } :endloop0`, from the several lines that a disassembler prints. */
export function oneLine(text) {
  return text
    .replace(/\{\s+/, "{ ")
    .replace(/\s+\}/, " }")
    .replace(/\n\t\t/g, "; ")
    .trim();
}

export function ours(processor) {
  const codec = CODECS[processor];
  return {
    codec,
    disassemble: (code) => oneLine(codec.disassemble(toBytes(code))),
    assemble: (text) => toCode(codec.assemble(text).bytes),
  };
}

/** Gives words the parse bits of one packet. The last keeps its own. */
export function packetOf(words) {
  return spell(words.map((word, index) => (index < words.length - 1 ? (word & ~PARSE_BITS) | NOT_LAST : word)));
}

/** A word with a row's constant bits, and operands that have names. */
export function instanceOf([, opcode, { layout, operands }], random) {
  const values = new Int32Array(operands.length);
  const largest = new Int32Array(operands.length);
  layout.decode(Int32Array.of(-1), largest);
  for (const [slot, operand] of operands.entries()) {
    do values[slot] = random() & largest[slot];
    while (operand.measure(values[slot]) < 0);
  }
  const word = new Int32Array(1);
  layout.encode(word, opcode, values);
  return word[0];
}

const extender = (random) => (random() & 0x0fff3fff) | PARSE_BITS;
export const duplex = (random) => random() & ~PARSE_BITS;

const COMPARE = 0x7500c000; // p0 = cmp.eq(r0,#0)
const MOVE = 0x7800c000; // r0 = #0
const VECTOR_MOVE = 0x1e03e0e0; // v0 = v0

/** A legal packet that holds a row, with whatever that needs: an extender, a new value or a new predicate. */
export function packetAround(row, disassemble, random) {
  for (let tries = 0; tries < 2400; tries++) {
    const { template } = row[2];
    const words = [];
    if (/\(!?\$\d\.new\)/.test(template)) words.push(COMPARE | (random() & 3));
    if (/(?:=|cmp\.\w+\(|tstbit\(|,) ?\$\d\.new/.test(template))
      words.push((template.includes("vmem") ? VECTOR_MOVE : MOVE) | (random() & 31));
    if (tries % 2 === 1) words.push(extender(random));
    words.push(instanceOf(row, random));
    // On v60 a jump stands before the compare that it depends on.
    const code = packetOf(tries < 2000 || tries % 2 === 1 ? words : words.toReversed());
    if (!disassemble(code).startsWith(".long")) return code;
  }
  return undefined;
}

/** One to four words of any rows, in any order, at times with an extender, a duplex or the end of a loop. */
export function anyPacket(rows, random) {
  const words = Array.from({ length: 1 + (random() % 4) }, () =>
    random() % 12 === 0 ? extender(random) : instanceOf(rows[random() % rows.length], random),
  );
  if (random() % 8 === 0) words[words.length - 1] = duplex(random);
  const code = packetOf(words);
  if (words.length === 1 || random() % 10 !== 0) return code;
  const bytes = toBytes(code);
  bytes[1] ^= PARSE_BITS >> 8;
  return toCode(bytes);
}
