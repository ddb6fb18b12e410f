import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { main, scratch, tdgen } from "../support/cli.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");

test("each save regenerates its own target and says what changed, through errors and renames", async (t) => {
  const targets = ["a", "b"].map((name) => ({ input: `${name}.td`, output: name }));
  const files = {
    "a.td": toy,
    "b.td": toy.replaceAll('"toy', '"other'),
    "tdgen.config.json": JSON.stringify({ targets }),
  };
  const cwd = scratch(t, files);
  const watcher = spawn("sh", ["-c", 'exec "$@" 2>&1', "sh", process.execPath, main, "gen", "--watch"], { cwd });
  t.teardown(() => watcher.kill());
  let output = "";
  watcher.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  async function until(pattern) {
    while (!pattern.test(output)) await once(watcher.stdout, "data");
    const seen = output;
    output = "";
    return seen;
  }
  function save(name, text) {
    writeFileSync(join(cwd, "draft"), text);
    renameSync(join(cwd, "draft"), join(cwd, name));
  }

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
