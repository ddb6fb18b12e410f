// Runs the manual's examples, as ../support/manual.js describes. In a `js` block, comments are what it prints.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "ava";
import { check, formatDiagnostic } from "tdgen";
import { root } from "../support/cli.js";
import { blocksOf, follow, pages } from "../support/manual.js";

for (const page of pages) {
  const blocks = blocksOf(page).filter((block) => !block.needsTools);
  const descriptions = blocks.filter(({ file, text }) => file && text.includes('include "prelude.td"'));

  if (blocks.some(({ language }) => language === "console") || descriptions.length > 0)
    test(`the examples in ${page} do what it shows`, async (t) => {
      const folder = await follow(t, blocks);
      for (const { file } of descriptions) t.is(check(join(folder, file)).map(formatDiagnostic).join("\n"), "", file);
    });

  if (blocks.some(({ quotes }) => quotes))
    test(`${page} quotes its files as they are`, (t) => {
      for (const { quotes, text } of blocks.filter((block) => block.quotes))
        for (const passage of text.split(/^ *…\n/m)) t.true(readFileSync(quotes, "utf8").includes(passage), passage);
    });

  for (const [index, { text }] of blocks.filter(({ language }) => language === "js").entries()) {
    const expected = Array.from(text.matchAll(/console\.log.*; \/\/ (.*)/g), ([, line]) => `${line}\n`).join("");
    if (expected === "") continue;
    test(`program ${index + 1} in ${page} prints what it says`, (t) => {
      const run = spawnSync(process.execPath, ["--input-type=module"], { input: text, cwd: root, encoding: "utf8" });
      t.is(run.stdout + run.stderr, expected);
    });
  }
}

test("the manual has an example of each class that the prelude offers", (t) => {
  const folder = join(root, "targets/prelude");
  const prelude = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8").replace(/\/\/.*/g, ""));
  const examples = pages.flatMap(blocksOf).filter(({ language }) => language === "tablegen");
  const shown = new Set(examples.flatMap(({ text }) => text.replace(/\/\/.*/g, "").match(/\w+/g)));
  // A class that its own file builds on is a base or a helper.
  const isInternal = (name, file) => new RegExp(`[:,] ${name}\\b|${name}<.*>\\.|\\[${name}<`).test(file);
  const offered = prelude.flatMap((file) =>
    (file.match(/(?<=^class )\w+/gm) ?? []).filter((name) => !isInternal(name, file)),
  );
  t.deepEqual(
    offered.filter((name) => !shown.has(name)),
    [],
  );
});

test("every link between pages leads to a file, and to a heading in it", (t) => {
  const anchorOf = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of pages) {
    for (const [link, path, anchor] of readFileSync(page, "utf8").matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = path === "" ? page : join(dirname(page), path);
      t.true(existsSync(target), `${page}: ${link}`);
      const headings = anchor && readFileSync(target, "utf8").match(/(?<=^#+ ).*/gm);
      t.true(!anchor || headings.map(anchorOf).includes(anchor), `${page}: ${link}`);
    }
  }
});
