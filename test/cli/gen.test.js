import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");

function project(t, files = {}) {
  const config = readFileSync("examples/toy/tdgen.config.json");
  const cwd = scratch(t, { "toy.td": toy, "tdgen.config.json": config, ...files });
  return {
    path: (name) => join(cwd, name),
    run: (line, input) => tdgen(line.split(" "), { cwd, input }),
    edit: (from, to) => writeFileSync(join(cwd, "toy.td"), toy.replace(from, to)),
  };
}

test("an edit is used by the next asm after gen, and --check knows when gen is due", (t) => {
  const { run, edit } = project(t);
  t.is(run("gen --check").status, 1);
  run("gen");
  t.is(run("asm --mcpu toy1", "li r1, 2").stdout, "02 81\n");
  edit("RI<8>", "RI<7>");
  t.regex(run("gen --check").stderr, /toy1\.table\.ts' is out of date/);
  run("gen");
  t.is(run("asm --mcpu toy1", "li r1, 2").stdout, "02 71\n");
  t.is(run("gen --check").status, 0);
});

test("explain cites a line where it is now, whether or not gen has run", (t) => {
  const { run, edit } = project(t);
  const cited = () => /toy\.td:(\d+) +Inst<11-8>/.exec(run("explain --mcpu toy1", "li r1, 2").stdout)[1];
  run("gen");
  t.deepEqual([cited(), cited()], ["25", "25"]);
  edit("// Formats", "\n\n// Formats");
  t.deepEqual([cited(), cited()], ["27", "27"]);
});

test("gen rewrites only what changed, and removes only what it wrote", (t) => {
  const { run, edit, path } = project(t, { "generated/mine.ts": "export {};" });
  run("gen");
  const before = statSync(path("generated/toy1.table.ts")).mtimeMs;
  edit('def : Processor<"toy2", [Gen2]>;', "");
  run("gen");
  t.is(statSync(path("generated/toy1.table.ts")).mtimeMs, before);
  t.deepEqual([existsSync(path("generated/toy2.ts")), existsSync(path("generated/mine.ts"))], [false, true]);
});

test("gen does not replace a file that it did not write", (t) => {
  const { run, path } = project(t, { "generated/index.ts": "mine" });
  t.like(run("gen"), { status: 1, stdout: "" });
  t.is(readFileSync(path("generated/index.ts"), "utf8"), "mine");
  t.false(existsSync(path("generated/toy1.ts")));
});

test("a failed gen leaves the generated code as it was", (t) => {
  const { run, edit } = project(t);
  run("gen");
  edit("RI<8>", "RI<9>");
  t.regex(run("gen").stderr, /^toy\.td:\d+:5: error: 'BNZ' and 'LI' both match/);
  edit("RI<8>", "RI<8>"); // Each edit starts from the original, so this restores it.
  t.is(run("asm --mcpu toy1", "li r1, 2").stdout, "02 81\n");
});

test("files saved on Windows generate the same code", (t) => {
  const windows = (text) => `\ufeff${text.replaceAll("\n", "\r\n").trimEnd()}`;
  const config = windows('{"targets": [\n{"input": ".\\\\toy.td", "output": "generated"}]}');
  const projects = [project(t), project(t, { "toy.td": windows(toy), "tdgen.config.json": config })];
  const [plain, saved] = projects.map(({ run, path }) => {
    t.is(run("gen").stderr, "");
    return readdirSync(path("generated")).map((name) => [name, readFileSync(path(`generated/${name}`), "utf8")]);
  });
  t.deepEqual(saved, plain);
});

for (const [config, message] of [
  [
    '{"targets": [{"input": "toy.td", "output": "o", "define": []}]}',
    `1:59: error: unknown key "define"; did you mean 'defines'?`,
  ],
  ['{"targets": [{"input": 1, "output": "o"}]}', "1:24: error: targets.0.input must be a string"],
  ['{"targets": [{"input": "", "output": "o"}]}', "1:24: error: targets.0.input must not be empty"],
  ['{"targets": [{"input": "a"}]}', '1:14: error: targets.0 needs the key "output"'],
  ['{"targets": [], }', "1:15: error: JSON allows no comma after the last item"],
  ['// Mine\n{"targets": []}', "1:1: error: JSON allows no comments"],
  ['{"version": 2, "targets": [{"input": "a", "output": "o"}]}', "1:13: error: version must be 1"],
  ['{\n"targets": [,]}', "2:13: error: this is not valid JSON: value expected"],
]) {
  test(`a bad configuration: ${message}`, (t) => {
    const { status, stderr } = project(t, { "tdgen.config.json": config }).run("gen");
    t.deepEqual([status, stderr.split("\n")[0]], [1, `tdgen.config.json:${message}`]);
  });
}

test("a processor that has not been generated yet says to run gen", (t) => {
  const { status, stderr } = project(t).run("asm --mcpu toy1", "");
  t.is(stderr, "tdgen: error: unknown processor 'toy1', and 'generated' has no code yet: run 'tdgen gen'\n");
  t.is(status, 1);
});
