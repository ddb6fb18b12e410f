// Each description in findings/ must give exactly the text beside it.
import { readdirSync, readFileSync } from "node:fs";
import test from "ava";
import fc from "fast-check";
import { check, formatDiagnostic, loadCodecs, Source } from "tdgen";
import { root, scratch, tdgen } from "../support/cli.js";
import { assembleToHex } from "../support/codec.js";
import { matchesFile } from "../support/expected.js";

const folder = "test/check/findings";
for (const file of readdirSync(folder).filter((name) => name.endsWith(".td"))) {
  test(file, (t) => {
    const text = check(`${folder}/${file}`).map((each) => `${formatDiagnostic(each)}\n`);
    const expected = `${folder}/${file.replace(/\.td$/, ".txt")}`;
    matchesFile(t, text.join("").replaceAll(`${folder}/`, "").replaceAll(root, ""), expected);
  });
}

test("what a description allows is also generated", async (t) => {
  const { p } = await loadCodecs(`${folder}/allowed.td`);
  t.is(assembleToHex(p, "stray\ndollar $sp\ncut"), "20 30 51");
});

test("the command counts the findings, exits with 1, and takes --allow", (t) => {
  const run = (...args) => tdgen(["check", "unassigned-bits.td", ...args], { cwd: folder });
  t.like(run(), { status: 1, stdout: "unassigned-bits.td: 2 findings (2 unassigned-bits)\n" });
  t.like(run("--allow", "unassigned-bits"), { status: 0, stdout: "unassigned-bits.td: clean\n", stderr: "" });
  const misspelt = run("--allow", "unasigned-bits");
  t.is(misspelt.status, 2);
  t.regex(misspelt.stderr, /did you mean 'unassigned-bits'/);
});

test("a file that is missing or does not parse is a finding, not a crash", (t) => {
  const cwd = scratch(t, { "bad.td": "def A : {" });
  t.like(tdgen(["check", "bad.td"], { cwd }), { status: 1, stdout: "bad.td: 1 finding (1 error)\n" });
  t.is(check(`${cwd}/none.td`).length, 1);
});

test("a byte order mark and CRLF change no finding", (t) => {
  const path = `${folder}/overlapping-let.td`;
  const saved = `\ufeff${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`;
  const cwd = scratch(t, { "overlapping-let.td": saved, "head.inc": readFileSync(`${folder}/head.inc`) });
  const run = (where) => tdgen(["check", "overlapping-let.td"], { cwd: where }).stderr;
  t.is(run(cwd), run(folder));
});

test("the conflicts are the pairs that share a byte, found by trying every byte", (t) => {
  const patterns = fc.array(fc.array(fc.constantFrom("0", "1", "?"), { minLength: 8, maxLength: 8 }), { maxLength: 9 });
  const matches = (pattern, byte) =>
    pattern.every((bit, at) => bit === "?" || Number(bit) === ((byte >> (7 - at)) & 1));
  const bytes = Array.from({ length: 256 }, (_, byte) => byte);
  const property = fc.property(patterns, (all) => {
    const defs = all.map(
      (bits, id) => `def I${id} : Format<"F", 8>, Instruction<"i${id}"> { let Inst<7-0> = {${bits}}; }`,
    );
    const text = `include "prelude.td" def : Target; def : Processor<"p">; ${defs.join("\n")}`;
    const found = check(new Source("random.td", text)).map(({ message }) => {
      const [, a, b, byte] = /^'I(\d)' and 'I(\d)' both match the bytes (\w\w) /.exec(message);
      t.true([a, b].every((id) => matches(all[id], Number.parseInt(byte, 16))));
      return [a, b].sort().join();
    });
    const meet = (a, b) => a < b && bytes.some((byte) => matches(all[a], byte) && matches(all[b], byte));
    const expected = all.flatMap((_, a) => all.flatMap((_, b) => (meet(a, b) ? `${a},${b}` : [])));
    t.deepEqual(found.sort(), expected);
  });
  fc.assert(property, { seed: 7, numRuns: 40 });
});

test("the shipped targets and the example are clean", (t) => {
  const { status, stderr } = tdgen(["check"]);
  t.is(status, 0, stderr);
  t.deepEqual(check("examples/toy/toy.td"), []);
});
