import { readFileSync } from "node:fs";
import test from "ava";
import { scratchFile, tdgen } from "../support/cli.js";
import { matchesFile } from "../support/expected.js";
import { TOY } from "./support.js";

const diff = (...args) => tdgen(["diff", "--td", TOY, ...args]);
const saved = tdgen(["table", "--td", TOY, "--mcpu", "two"]).stdout;

for (const [file, ...args] of [
  ["pair.json", "one", "two", "--format", "json"],
  ["three.txt", "one", "two", "three"],
  ["three.md", "one", "two", "three", "--format", "markdown"],
]) {
  test(`diff ${args.join(" ")}`, (t) => {
    const { status, stdout } = diff(...args);
    t.is(status, 0);
    matchesFile(t, stdout, `test/diff/expected/${file}.out`);
  });
}

test("a saved table shows what an edit did, and --exit-code fails on it", (t) => {
  const path = scratchFile(t, "two.json", saved);
  t.like(diff(path, "two", "--exit-code"), { status: 0, stderr: "" });
  const edited = diff(path, "two", "--exit-code", "-D", "RENUMBER");
  t.is(edited.status, 1);
  t.regex(edited.stdout, /^two \(two\.json\) → two: 1 instruction renumbered\n\nALU\n {2}renumbered +add 1 → 9\n/);
});

test("a table that was saved on Windows, or comes through a pipe, is the same table", (t) => {
  const path = scratchFile(t, "two.JSON", `\ufeff${saved.replaceAll("\n", "\r\n")}`);
  t.like(tdgen(["diff", path, "-", "--exit-code"], { input: saved }), { status: 0, stderr: "" });
});

test("--only limits the report and the exit code, and may not match nothing", (t) => {
  const { stdout, status } = diff("one", "two", "--only", "LD?", "--exit-code", "--format", "json");
  t.is(status, 1);
  t.like(JSON.parse(stdout), { renamed: [{ before: "ldw", after: "ld16" }], added: [], removed: [], renumbered: [] });
  t.is(diff("two", "three", "--only", "{mov,add}", "--only", "mem", "--exit-code").status, 0);
  t.like(diff("one", "two", "--only", "lod*"), {
    status: 2,
    stderr: "tdgen: error: --only lod* matches no instruction or format\n",
  });
});

test("the output may not replace a table that is being compared", (t) => {
  const path = scratchFile(t, "two.json", saved);
  t.is(diff(path, "two", "-o", path).status, 2);
  t.is(readFileSync(path, "utf8"), saved);
});
