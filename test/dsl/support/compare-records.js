// Compares two `Defs` sections. The first is llvm-tblgen's.
import { createHash } from "node:crypto";

const ANONYMOUS = /anonymous_\d+/g;
const BITS_FIELD = /^( {2}(?:field )?bits<\d+> \w+ = )\{ (.*) \};$/s;
const PLAIN_BIT = /^(0|1|\?|\w+|\w+\{\d+\})$/;

/** Each record's text by its name. `text` is a Buffer, because AMDGPU's is too long for one string. */
function split(text) {
  const records = new Map();
  let start = text.indexOf("\ndef ", text.indexOf("------------- Defs -----------------"));
  while (start >= 0) {
    let end = text.indexOf("\n}\ndef ", start);
    while (end >= 0 && isInCode(text.toString("latin1", start, end))) end = text.indexOf("\n}\ndef ", end + 1);
    const open = text.indexOf(" {", start + 4);
    records.set(text.toString("latin1", start + 5, open), text.subarray(open, end < 0 ? text.length - 3 : end));
    start = end < 0 ? -1 : end + 2;
  }
  return records;
}

const isInCode = (text) => !text.endsWith(";") && text.indexOf("\n", 1) >= 0;

/** A record's text, with each anonymous record that it names replaced by a digest of that record. */
function canonicalizer(records) {
  const digests = new Map();
  const digest = (name) => {
    if (!digests.has(name)) {
      digests.set(name, "anonymous");
      const content = withoutOpenBits(canonical(name));
      digests.set(name, `anonymous#${createHash("sha1").update(content).digest("hex")}`);
    }
    return digests.get(name);
  };
  // A string or a longer name may hold the number too, as in "anonymous_7_lo".
  const canonical = (name) =>
    records
      .get(name)
      .toString("latin1")
      .replace(/"[^"\n]*"|\w*anonymous_\d+\w*/g, (word) =>
        /^anonymous_\d+$/.test(word) && word !== name && records.has(word)
          ? digest(word)
          : word.replace(ANONYMOUS, "anonymous"),
      );
  return canonical;
}

function splitBits(text) {
  const bits = [""];
  let depth = 0;
  for (const part of text.split(", ")) {
    bits[bits.length - 1] += part;
    depth += part.split(/[({[]/).length - part.split(/[)}\]]/).length;
    if (depth === 0) bits.push("");
  }
  return bits.slice(0, -1);
}

function withoutOpenBits(text) {
  return text.replace(/^( {2}(?:field )?bits<\d+> \w+ = )\{ (.*) \};$/gm, (_, head, bits) =>
    [head, ...splitBits(bits).map((bit) => (bit === "0" || bit === "1" ? bit : "?"))].join(),
  );
}

/** A bit that LLVM leaves as an expression may be anything but a number. */
function sameLine(expected, actual = "") {
  if (expected === actual) return true;
  const [theirs, ours] = [expected, actual].map((line) => BITS_FIELD.exec(line));
  if (!theirs || !ours || theirs[1] !== ours[1]) return false;
  const ourBits = splitBits(ours[2]);
  return splitBits(theirs[2]).every(
    (bit, at) => bit === ourBits[at] || !(PLAIN_BIT.test(bit) || /^[01]$/.test(ourBits[at])),
  );
}

/** The parents of each `def :` in a file, as "A,B". */
function anonymousParents(source) {
  const bare = source.replace(/"(?:[^"\\\n]|\\.)*"|\[\{.*?\}\]|\/\/[^\n]*|\/\*.*?\*\//gs, "");
  return Array.from(bare.matchAll(/\bdef\s*:([^;]*)/g), ([, parents]) => {
    let text = parents;
    while (/<[^<>]*>/.test(text)) text = text.replace(/<[^<>]*>/g, "");
    return text.split("{")[0].replace(/\s/g, "");
  });
}

/** Returns a line for each difference. `sources` are the texts of the input files. */
export function compareRecords(expectedText, actualText, sources = []) {
  const [expected, actual] = [expectedText, actualText].map((text) => split(Buffer.from(text)));
  const [theirs, ours] = [expected, actual].map(canonicalizer);
  const differences = [];
  const isNumbered = (name) => name.includes("anonymous_");

  const [theirNames, ourNames] = [expected, actual].map((records) =>
    [...records.keys()].filter((name) => !isNumbered(name)),
  );
  for (const name of ourNames) if (!expected.has(name)) differences.push(`${name} is extra`);
  for (const name of theirNames) if (!actual.has(name)) differences.push(`${name} is missing`);
  if (differences.length === 0 && theirNames.join() !== ourNames.join()) differences.push("the order differs");
  for (const name of theirNames.filter((name) => actual.has(name))) {
    const [theirText, ourText] = [theirs(name), ours(name)];
    if (theirText === ourText) continue;
    const [theirLines, ourLines] = [theirText.split("\n"), ourText.split("\n")];
    const at = theirLines.findIndex((line, at) => !sameLine(line, ourLines[at]));
    if (at >= 0) differences.push(`${name}: expected ${theirLines[at].trim()}, got ${ourLines[at]?.trim()}`);
    else if (ourLines.length > theirLines.length) differences.push(`${name} has extra fields`);
  }

  // Numbered records are matched by content. Only LLVM's unused class instances may be left over.
  const key = (name, canonical) => name.replace(ANONYMOUS, "anonymous") + withoutOpenBits(canonical(name));
  const unmatched = new Map();
  for (const name of [...expected.keys()].filter(isNumbered)) {
    const content = key(name, theirs);
    if (!unmatched.has(content)) unmatched.set(content, []);
    unmatched.get(content).push(name);
  }
  for (const name of [...actual.keys()].filter(isNumbered)) {
    if (!unmatched.get(key(name, ours))?.pop()) differences.push(`${name} is extra: ${ours(name).slice(0, 200)}`);
  }
  const parentLists = [...new Set(sources.flatMap(anonymousParents))].map((list) => list.split(","));
  for (const name of [...unmatched.values()].flat()) {
    const classes = expected.get(name).toString("latin1").split("\n")[0].split(" ");
    const mayBeInstance =
      /^anonymous_\d+$/.test(name) &&
      !parentLists.some((parents) => parents.every((parent) => classes.includes(parent)));
    if (!mayBeInstance) differences.push(`${name}${classes.join(" ")} is missing`);
  }
  return differences;
}
