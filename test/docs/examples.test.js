// Runs the manual's examples: `console` blocks in a shell, and `js` blocks, whose comments are what they print.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "ava";
import { main, root, scratch } from "../support/cli.js";

function blocks(page, language) {
  const fences = readFileSync(page, "utf8").matchAll(/^```(\w*)\n(.*?)^```/gms);
  return [...fences].filter(([, tag]) => tag === language).map(([, , body]) => body);
}

const pages = ["README.md", ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : []))];

for (const page of pages.filter((each) => blocks(each, "console").length > 0)) {
  test(`the commands in ${page} print what it shows`, (t) => {
    const cwd = scratch(t);
    cpSync("examples/toy", cwd, { recursive: true, filter: (path) => !/generated|node_modules/.test(path) });
    for (const step of blocks(page, "console").join("").split(/^\$ /m).slice(1)) {
      const [command, ...output] = step.split("\n");
      const script = `exec 2>&1; tdgen() { "$NODE" "$MAIN" "$@"; }; ${command}`;
      const env = { ...process.env, NODE: process.execPath, MAIN: main };
      t.is(spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" }).stdout, output.join("\n"), command);
    }
  });
}

test("the tutorial quotes the example as it is", (t) => {
  for (const quoted of blocks("docs/tutorial.md", "tablegen")) {
    t.true(
      ["toy", "patterns", "semantics"].some((name) => readFileSync(`examples/toy/${name}.td`, "utf8").includes(quoted)),
      quoted,
    );
  }
});

for (const [index, input] of blocks("docs/library.md", "js").entries()) {
  test(`library example ${index + 1} prints what it says`, (t) => {
    const expected = [...input.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
    const run = spawnSync(process.execPath, ["--input-type=module"], { input, cwd: root, encoding: "utf8" });
    t.is(run.stdout + run.stderr, expected);
  });
}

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
