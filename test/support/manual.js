// Reads and runs the manual's examples. The words after a code fence's language say what to do with the block:
//   console              commands after "$ ", each followed by what it prints
//   console reference    the same, for commands that need outside tools
//   LANGUAGE FILE        text that is added to the end of FILE, for the commands after it
//   LANGUAGE from PATH   a quotation of a file in the repository
import { execFile } from "node:child_process";
import { appendFileSync, cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { main, root, scratch } from "./cli.js";

const underDocs = readdirSync(join(root, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
export const pages = ["README.md", ...underDocs.sort().map((name) => `docs/${name}`)];

export function blocksOf(page) {
  const fences = readFileSync(join(root, page), "utf8").matchAll(/^```(.*?)\n(.*?)^```/gms);
  return Array.from(fences, ([, info, text]) => {
    const [language, word, path] = info.split(" ");
    if (language === "console") return { language, text, needsTools: word === "reference" };
    return word === "from" ? { language, text, quotes: path } : { language, text, file: word };
  });
}

/** Follows the blocks in a copy of examples/toy that has tdgen installed. Returns that folder. */
export async function follow(t, blocks) {
  const cwd = scratch(t);
  cpSync(join(root, "examples/toy"), cwd, {
    recursive: true,
    filter: (path) => !/(generated|node_modules)$/.test(path),
  });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(root, join(cwd, "node_modules/tdgen"));
  for (const { language, text, file } of blocks) {
    // A page may show what clang has just written, for readers who do not have it.
    if (file && !(language === "llvm" && existsSync(join(cwd, file)))) appendFileSync(join(cwd, file), text);
    if (language !== "console") continue;
    for (const step of text.split(/^\$ /m).slice(1)) {
      const [command, ...output] = step.split("\n");
      t.is(await printedBy(command, cwd), output.join("\n"), command);
    }
  }
  return cwd;
}

const SHELL = 'exec 2>&1; tdgen() { "$NODE" "$MAIN" "$@"; }; npx() { "$@"; }; clang() { clang-22 "$@"; }';

function printedBy(command, cwd) {
  const script = `${SHELL}; ${command}`;
  const env = { ...process.env, NODE: process.execPath, MAIN: main };
  return new Promise((resolve) => execFile("sh", ["-c", script], { cwd, env }, (_, stdout) => resolve(stdout)));
}
