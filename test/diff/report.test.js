import test from "ava";
import { byteCodeTable, compareTables, diffTables, formatDiff, Source } from "tdgen";
import { tablesOf } from "./support.js";

const table = (processor, names, format = "F") =>
  byteCodeTable(
    processor,
    names.map((mnemonic, index) => ({
      mnemonic,
      record: mnemonic,
      format,
      opcode: [index >> 8, index & 255],
      operands: [],
    })),
  );
const many = Array.from({ length: 9000 }, (_, index) => `instruction_${index}`);

test("a long report is cut and says so, unless all is asked for", (t) => {
  const diff = diffTables([table("a", []), table("b", many)]);
  const text = formatDiff(diff);
  const shown = text.match(/instruction_/g).length;
  t.true(text.split("\n").length <= 301);
  t.true(text.includes(`… and ${many.length - shown} more`) && text.includes("--all"));
  t.true(formatDiff(diff, { format: "markdown" }).length < 65536);
  for (const format of ["text", "markdown"]) {
    t.is(formatDiff(diff, { format, all: true }).match(/instruction_/g).length, many.length);
  }
});

test("names stay text", (t) => {
  const diff = diffTables([table("*a*", ["x"], "<i>"), table("b", ["<img src=x>`|\x1b[2J"], "<i>")]);
  const markdown = formatDiff(diff, { format: "markdown" });
  t.true(markdown.includes("## \\*a\\* → b"));
  t.true(markdown.includes("| \\<i\\> opcode | `00 00` | `x` | `` <img src=x>`\\|\ufffd[2J `` |"));
  t.notRegex(formatDiff(diff, { format: "html" }), /<img|<i> opcode/);
  t.false(formatDiff(diff).includes("\x1b"));
});

const description = (body) =>
  new Source(
    "edit.td",
    `include "prelude.td"
     def : Target { let WordSize = 1; }
     def : Processor<"p">;
     class Op<string text, bits<4> op> : Instruction<text, (outs), (ins Unsigned<4>:$x)>, Format<"F", 8> {
       bits<4> x; let Inst<3-0> = x; let Inst<7-4> = op;
     }
     ${body}`,
  );
const edit = (before, after) => compareTables(...[before, after].map((body) => tablesOf(description(body))("p")));

test("instructions that are written as algebra go by their records", (t) => {
  const before = `def Inc : Op<"$x += 1", 1>; def Dec : Op<"$x -= 1", 2>; def Skip : Op<"if ($x) skip", 3>;`;
  const after = `def Dec : Op<"$x -= 1", 1>; def Skip : Op<"if ($x) skip", 3>; def Stop : Op<"if ($x) stop", 4>;`;
  t.like(edit(before, after), {
    hazards: [{ bytes: "10", before: "0 += 1", after: "0 -= 1" }],
    renumbered: [{ name: "Dec", before: 2, after: 1 }],
    removed: [{ name: "Inc" }],
    added: [{ name: "Stop", form: undefined }],
  });
});

test("a record that changes its mnemonic is renamed, and one that only changes its name is the same", (t) => {
  const comparison = edit(
    `def A : Op<"a $x", 1>; def B : Op<"b $x", 2>;`,
    `def A : Op<"z $x", 1>; def C : Op<"b $x", 2>;`,
  );
  t.like(comparison, { renamed: [{ before: "a", after: "z" }], hazards: [], added: [], removed: [], details: [] });
});

test("a format's second instruction does not disturb its first", (t) => {
  const comparison = edit(`def : Op<"a $x", 5>;`, `def : Op<"b $x", 2>; def : Op<"a $x", 5>;`);
  t.like(comparison, { added: [{ name: "b" }], renamed: [], renumbered: [], details: [] });
});

test("two forms of one instruction that trade opcodes are a hazard", (t) => {
  const forms = (up, down) => `def : Op<"step $x up", ${up}>; def : Op<"step $x down", ${down}>;`;
  t.like(edit(forms(1, 2), forms(2, 1)), {
    hazards: [{ bytes: "10", before: "step 0 up", after: "step 0 down" }],
    renumbered: [
      { before: 2, after: 1 },
      { before: 1, after: 2 },
    ],
    details: [],
  });
});
