import { spawnSync } from "node:child_process";
import { readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { diffTables, editReport, encoderTable, formatDiff, loadTarget, readFromDisk } from "tdgen";
import { main, scratch, tdgen } from "../support/cli.js";
import { followRandomEdits, startWatcher } from "../support/watch.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");

test("each save regenerates its own target and says what changed, through errors and renames", async (t) => {
  const targets = ["a", "b"].map((name) => ({ input: `${name}.td`, output: name }));
  const files = {
    "a.td": toy,
    "b.td": toy.replaceAll('"toy', '"other'),
    "tdgen.config.json": JSON.stringify({ targets }),
  };
  const cwd = scratch(t, files);
  const watcher = startWatcher(t, cwd);
  const { until } = watcher;
  const save = (name, text) => watcher.save(join(cwd, name), text);

  await until(/watching/);
  save("a.td", toy.replace("RI<8>", "RI<7>"));
  const report = await until(/a: \d+ files changed/);
  t.regex(report, /toy1: 1 instruction renumbered[\s\S]*renumbered +li 8 → 7/);
  t.notRegex(report, /^b:/m);
  t.is(tdgen(["asm", "--mcpu", "toy1"], { cwd, input: "li r1, 2" }).stdout, "02 71\n");

  save("a.td", `${toy}include "later.td"`);
  await until(/cannot find 'later.td'/);
  save("later.td", "// Nothing yet.");
  t.regex(await until(/a: \d+ files changed/), /li 7 → 8/);
  save("later.td", "// Still nothing.");
  t.regex(await until(/a: up to date/), /no encoding changed/);
});

/** A description in three files, so that an edit leaves some as they were. */
function inParts(path) {
  const [head, ...rest] = readFileSync(path, "utf8").split(/(?<=\n\n)(?=def|class|\/\/)/);
  const half = rest.length >> 1;
  const [first, second] = [rest.slice(0, half), rest.slice(half)].map((blocks) => blocks.join(""));
  return { "root.td": `${head}include "first.td"\ninclude "second.td"\n`, "first.td": first, "second.td": second };
}

for (const path of [
  "examples/toy/toy.td",
  "test/runtime/targets/choices.td",
  "test/runtime/targets/families.td",
  "test/isel/small.td",
]) {
  test(`random edits to ${path} give the files, reports and diagnostics of fresh runs`, async (t) => {
    const seed = Number(process.env.SEED ?? 1);
    const outcomes = await followRandomEdits(t, scratch(t, inParts(path)), "root.td", { seed, count: 30 });
    t.true(
      Object.values(outcomes).every((count) => count > 0),
      JSON.stringify(outcomes),
    );
  });
}

test("an operand is read again when what it is made of changes", async (t) => {
  const text = readFileSync("test/runtime/targets/choices.td", "utf8")
    .replace("Second:$second", "Wrapper:$second")
    .replace("class Memory", 'def Wrapper : OneOf<[Second]> { let Description = "one"; }\nclass Memory');
  const cwd = scratch(t, { "a.td": text });
  const watcher = startWatcher(t, cwd, ["a.td", "-o", "out"]);
  await watcher.until(/watching/);
  for (const [from, to] of [
    ['"one"', '"two"'],
    ["RegisterFile<prefix, 8>", "RegisterFile<prefix, 6>"],
    ['Processor<"lanes">;', 'Processor<"lanes">;\ndef F : SubtargetFeature<"f">;\ndef : Processor<"more", [F]>;'],
  ]) {
    watcher.save(join(cwd, "a.td"), text.replace(from, to));
    await watcher.until(/ ms\n/);
    t.is(tdgen(["gen", "--check", "a.td", "-o", "out"], { cwd }).stderr, "");
  }
});

test("an edit to an instruction that is found only inside bundles is reported", (t) => {
  const read = (edit) => (path) => edit(readFromDisk(path) ?? "") || undefined;
  const load = (edit) => loadTarget("targets/hexagon/hexagon.td", { readFile: read(edit) });
  const report = editReport(
    load((text) => text),
    load((text) => text.replace(/^def SA1_clrt .*\n/m, "").replace("[SA1_clrt, ", "[")),
  );
  t.regex(report, /removed +'if \(p0\) Rd = #0' \(SA1_clrt\)/);
});

test("edits to different files of a description are each reported", async (t) => {
  const cwd = scratch(t, inParts("examples/toy/toy.td"));
  const watcher = startWatcher(t, cwd, ["root.td", "-o", "out"]);
  await watcher.until(/watching/);
  for (const [name, from, to, report] of [
    ["second.td", "RI<8>", "RI<7>", /li 8 → 7/],
    ["second.td", "RI<7>", "RI<6>", /li 7 → 6/],
    ["first.td", "Signed<8>", "Signed<7>", /s8 → s7/],
    ["second.td", "RI<6>", "RI<5>", /li 6 → 5/],
    ["root.td", 'include "first.td"', 'def : Processor<"more">;\ninclude "first.td"', /can have no value on more/],
  ]) {
    const path = join(cwd, name);
    watcher.save(path, readFileSync(path, "utf8").replace(from, to));
    t.regex(await watcher.until(/ ms\n|error: .*\n/), report);
  }
});

test("an edit is seen behind a link, and after a folder above the file is replaced", async (t) => {
  const cwd = scratch(t, {
    "root.td": 'include "link.td"',
    "a/b/toy.td": toy,
    "new/b/toy.td": toy.replace("RI<8>", "RI<6>"),
  });
  symlinkSync("a/b/toy.td", join(cwd, "link.td"));
  const watcher = startWatcher(t, cwd, ["root.td", "-o", "out"]);
  await watcher.until(/watching/);
  watcher.save(join(cwd, "a/b/toy.td"), toy.replace("RI<8>", "RI<7>"));
  t.regex(await watcher.until(/ ms\n/), /li 8 → 7/);
  renameSync(join(cwd, "a"), join(cwd, "old"));
  renameSync(join(cwd, "new"), join(cwd, "a"));
  t.regex(await watcher.until(/ ms\n/), /li 7 → 6/);
  writeFileSync(join(cwd, "a/b/toy.td"), toy);
  t.regex(await watcher.until(/ ms\n/), /li 6 → 8/);
});

for (const [what, edit] of [
  [
    "a new instruction",
    (text) =>
      text.replace(
        /^defm XOR .*\n/m,
        (line) =>
          line +
          line
            .replace("XOR", "AND")
            .replace("xor", "and")
            .replace(/\b[34]\b/g, "13"),
      ),
  ],
  [
    "one instruction's fixed bits",
    (text) =>
      text.replace(
        /^defm XOR .*\n/m,
        'let Inst<7> = 1 in def XOR : RRR_Gen1<3>, Instruction<"xor $dst, $a, $b", (outs Reg:$dst), (ins Reg:$a, Reg:$b)>, Requires<[Gen1]>;\n',
      ),
  ],
  ["a removed instruction", (text) => text.replace(/^def BNZ\b.*\n/m, "")],
]) {
  test(`the report of ${what} is diff's`, (t) => {
    const path = "examples/toy/toy.td";
    const load = (text) => loadTarget(path, { readFile: (file) => (file === path ? text : readFromDisk(file)) });
    const [before, after] = [toy, edit(toy)]
      .map(load)
      .map((target) => ({ ...target, processors: [target.processors[0]] }));
    const tables = [before, after].map(({ processors }) => encoderTable(processors[0]));
    t.is(editReport(before, after), formatDiff(diffTables(tables)).replace("toy1 → toy1", "toy1"));
  });
}

test("a signal ends the watch, in whichever turn of the event loop after a write it comes", (t) => {
  for (const turns of [1, 2, 3]) {
    const cwd = scratch(t, {
      ...inParts("examples/toy/toy.td"),
      "signal.cjs": `
        const after = (turns) => (turns > 0 ? setImmediate(after, turns - 1) : process.kill(process.pid, "SIGINT"));
        process.on("newListener", (event) => event === "SIGINT" && after(${turns}));`,
    });
    const args = ["--require", "./signal.cjs", main, "gen", "--watch", "root.td", "-o", "out"];
    t.is(spawnSync(process.execPath, args, { cwd, timeout: 15_000, killSignal: "SIGKILL" }).signal, "SIGINT");
  }
});
