// A large description's syntax trees are kept between runs. A run from them must be the same as one from the text.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { evaluate, Source } from "tdgen";
import { root, scratch } from "../support/cli.js";
import { fixtures, messagesOf, printed } from "./support/evaluate.js";

/** Only a large description is kept. */
const PADDING = `\n// ${"-".repeat(200_000)}\n`;

function storeInMemory() {
  const trees = new Map();
  const store = (text, decisions) => {
    const key = `${decisions} ${text}`;
    if (!trees.has(key)) return { save: (bytes) => trees.set(key, bytes) };
    store.hits++;
    return { bytes: trees.get(key) };
  };
  return Object.assign(store, { hits: 0 });
}

/** All that a run tells, with every position. */
function outcome(source, store) {
  const heard = [];
  const place = ({ source: { path }, start, end }) => `${path} ${start} ${end}`;
  const listener = {
    declaration: ({ name, span }) => heard.push(`${name} ${place(span)}`),
    reference: (span) => heard.push(place(span)),
  };
  const result = evaluate(source, { store, listener });
  const messages = messagesOf(result);
  return { messages, heard, records: messages.includes("error") ? "" : printed(result.records) };
}

for (const path of [...fixtures("pass"), ...fixtures("fail")]) {
  test(`${path} is the same as its tree is saved, and from that tree`, (t) => {
    const source = new Source(path, readFileSync(path, "utf8") + PADDING);
    const store = storeInMemory();
    const expected = outcome(source);
    t.deepEqual(outcome(source, store), expected);
    t.deepEqual(outcome(source, store), expected);
    if (path.includes("/pass/")) t.true(store.hits > 0);
  });
}

test("let blocks that are too long to parse at once are kept whole", (t) => {
  const defs = (prefix) => Array.from({ length: 4000 }, (_, at) => `def ${prefix}${at} : C<${at}>;`).join("\n");
  const text = `class C<int n> { int a = n; int b = 0; int c = 0; }
    let b = 1 in { ${defs("A")} let c = 2 in { ${defs("B")} } ${defs("D")} } def Last : C<7>;${PADDING}`;
  const source = new Source("long.td", text);
  const store = storeInMemory();
  const expected = outcome(source);
  t.deepEqual([outcome(source, store), outcome(source, store), store.hits], [expected, expected, 1]);
});

/** A copy of the command, so that its folder of trees is the test's own. */
function installed(t) {
  const cwd = scratch(t);
  for (const name of ["main.js", "records.js", "package.json"])
    cpSync(join(root, "dist/cli", name), join(cwd, "dist/cli", name));
  const trees = join(cwd, "dist/trees");
  const run = (text, ...flags) => {
    writeFileSync(join(cwd, "a.td"), text + PADDING);
    const options = { cwd, encoding: "utf8" };
    const { stdout, stderr } = spawnSync(process.execPath, ["dist/cli/main.js", "records", "a.td", ...flags], options);
    return stderr || stdout.match(/^def \w+/gm).join();
  };
  return { run, trees };
}

test("the command follows an edit and a macro, and reports a syntax error each time", (t) => {
  const { run, trees } = installed(t);
  const text = "def A;\n#ifdef MORE\ndef B;\n#endif\n";
  t.deepEqual([run(text), run(text), run(text, "-DMORE")], ["def A", "def A", "def A,def B"]);
  t.is(run(text.replace("A", "C")), "def C");
  for (const _ of [1, 2]) t.regex(run("def A : ;"), /^a\.td:1:9: error: expected a name/);
  t.is(readdirSync(trees).length, 3);
});

test("a damaged tree, a full folder and one that cannot be made do no harm", (t) => {
  const { run, trees } = installed(t);
  run("def A;");
  const path = join(trees, readdirSync(trees)[0]);
  writeFileSync(path, readFileSync(path, "latin1").replace('"A"', '"B"'), "latin1");
  t.is(run("def A;"), "def A");
  for (let at = 0; at < 2000; at++) writeFileSync(join(trees, `${at}`), "");
  t.is(run("def B;"), "def B");
  t.is(readdirSync(trees).length, 1);

  const blocked = installed(t);
  writeFileSync(blocked.trees, "");
  t.deepEqual([blocked.run("def A;"), blocked.run("def A;")], ["def A", "def A"]);
});
