import { readFileSync } from "node:fs";
import test from "ava";
import { byteCodeTable, compareTables, formatTable, hasChanges, parseTable, Source } from "tdgen";
import { faultsOf } from "../support/codec.js";
import { TOY, tablesOf } from "./support.js";

const toy = tablesOf(TOY);
const text = formatTable(toy("one"));
const parse = (content) => parseTable(new Source("t.json", content));

// Never refresh this file: it stands for the tables that users have saved.
test("a version 1 table is still read, and means the same", (t) => {
  const saved = parse(readFileSync("test/diff/one.v1.json.out", "utf8"));
  t.false(hasChanges(compareTables(saved, toy("one"))));
  t.deepEqual(compareTables(saved, toy("two")), compareTables(toy("one"), toy("two")));
});

test("an edit to one instruction changes only its line", (t) => {
  const [before, after] = [toy, tablesOf(TOY, { defines: ["RENUMBER"] })].map((tables) =>
    formatTable(tables("two")).split(/,?\n/),
  );
  t.deepEqual(
    after.filter((line) => !before.includes(line)).map((line) => JSON.parse(line)),
    [{ name: "add", record: "ADD", opcode: 9, form: "MOV" }],
  );
});

test("an edit to a rule between operands is a change, though not beside a table that has none", (t) => {
  const withRule = (condition, kind = "Unsigned<2>") => {
    const rule = `def Low : ${kind}; def Apart : Rule<"too close", ${condition}>;
      def CMP : Binary<"cmp">, ALU<8> { let Rules = ${condition === "(sum)" ? "[]" : "[Apart]"}; }`;
    return parse(formatTable(tablesOf(new Source("rule.td", `include "${TOY}" ${rule}`))("one")));
  };
  const changes = (before, after) => compareTables(before, after).details.map((each) => [each.before, each.after]);
  const [one, two] = [1, 2].map((most) => `(at_most (distinct Low, $dst, $src), ${most})`);
  t.deepEqual(changes(withRule(one), withRule(one)), []);
  t.deepEqual(changes(withRule("(sum)"), withRule(one)), [[undefined, "too close"]]);
  t.deepEqual(changes(withRule(one), withRule(two)), [["too close", "too close"]]);
  t.deepEqual(changes(withRule(one), withRule(one, "Unsigned<3>")), [["too close", "too close"]]);
  t.deepEqual(changes({ ...withRule(one), version: 1, rules: undefined }, withRule(two)), []);
});

for (const [what, content, fault] of [
  [
    "a later version",
    text.replace('"version": 3', '"version": 4, "more": 0'),
    /^t.json:2:14: this table has version 4/,
  ],
  ["a file cut short", text.slice(0, 300), /^t.json:\d+:\d+: this is not valid JSON/],
  ["an empty file", "", /^t.json:1:1: this is not valid JSON/],
  ["other JSON", "[]", /^t.json:1:1: the file must be an object/],
  [
    "a wrong type",
    text.replace('"opcode":1,', '"opcode":"1",'),
    /^t.json:\d+:\d+: instructions.1.opcode must be an integer/,
  ],
  ["a dangling id", text.replace('"form":"MOV"', '"form":"MOVE"'), /^t.json:\d+:\d+: the form "MOVE" is not defined/],
]) {
  test(`${what} is refused at its place`, (t) => t.regex(faultsOf(() => parse(content))[0], fault));
}

test("a byte code's instructions are compared by opcode and operand order", (t) => {
  const operands = (...names) => names.map((name) => ({ name, type: "vector" }));
  const row = (mnemonic, opcode, ...names) => {
    return { mnemonic, record: mnemonic, format: "ALU", opcode, operands: operands(...names) };
  };
  const before = byteCodeTable("a", [row("add", [1], "dst", "src"), row("neg", [2], "dst")]);
  const after = byteCodeTable("b", [row("add", [1], "src", "dst"), row("gather", [2, 7], "dst")]);
  t.like(compareTables(parse(formatTable(before)), after), {
    hazards: [{ cause: "opcode", bytes: "02 07", after: "gather <dst>" }],
    added: [{ name: "gather", opcode: 0x207 }],
    removed: [{ name: "neg" }],
    details: [{ aspect: "syntax", before: "dst src", after: "src dst" }],
  });
});

test("instructions of a byte code that share an opcode on both sides are no hazard", (t) => {
  const rows = ["min", "max"].map((name) => ({
    mnemonic: name,
    record: name,
    format: "F",
    opcode: [0x45],
    operands: [],
  }));
  t.false(hasChanges(compareTables(byteCodeTable("a", rows), byteCodeTable("b", rows))));
});
