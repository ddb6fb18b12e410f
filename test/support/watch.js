// Drives `tdgen gen --watch`, and holds it to what fresh runs give.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { DiagnosticError, editReport, formatDiagnostic, generate, listFiles, loadTarget } from "tdgen";
import { main, root } from "./cli.js";

export function startWatcher(t, cwd, args = []) {
  const command = [process.execPath, main, "gen", "--watch", ...args];
  const watcher = spawn("sh", ["-c", 'exec "$@" 2>&1', "sh", ...command], { cwd });
  t.teardown(() => watcher.kill());
  let output = "";
  watcher.stdout.setEncoding("utf8").on("data", (text) => {
    output += text;
  });
  return {
    /** What it has printed since the last call, once that matches a pattern or ends with a text. */
    async until(end) {
      while (!(typeof end === "string" ? output.endsWith(end) : end.test(output))) {
        await once(watcher.stdout, "data", { signal: AbortSignal.timeout(15_000) }).catch(() => {
          throw new Error(`waited for\n${end}\nand got\n${output}`);
        });
      }
      const seen = output;
      output = "";
      return seen;
    },
    save(path, text) {
      writeFileSync(`${path}.draft`, text);
      renameSync(`${path}.draft`, path);
    },
  };
}

/** Replaces one match of a pattern. `make` gets the match, and another. */
const replacing = (pattern, make) => (text, place, choice) => {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const [match, other] = [place, choice].map((number) => matches[number % matches.length]);
  return text.slice(0, match.index) + make(match, other[0], choice) + text.slice(match.index + match[0].length);
};

const changeNumber = replacing(/\b(0x[\da-f]+|\d+)\b/g, ([number], _, choice) => +number + [1, -1, 2][choice % 3]);
const EDITS = [
  changeNumber,
  changeNumber,
  changeNumber,
  replacing(/<(\d+)-(\d+)>/g, ([, high, low]) => `<${low}-${high}>`),
  replacing(/(?<=[<(] ?|, |= )"\w/g, ([start]) => `${start}x`),
  replacing(/(?<=[[<(] ?|, |ins |outs )[A-Z]\w*(?=[:,>\])])/g, (_, other) => other),
  replacing(/^ *(let|defm?) .*;.*\n/gm, () => ""),
  replacing(/^(def.*;.*\n)(def.*;.*\n)/gm, ([, first, second]) => second + first),
  replacing(/^(?=class|def)/gm, () => "// All that follows has moved.\n\n"),
];

/** Returns how many of the edits changed the encodings, changed nothing in them, and were refused. */
export async function followRandomEdits(t, cwd, input, { seed, count }) {
  const config = { input: join(cwd, input), output: join(cwd, "out") };
  const watcher = startWatcher(t, process.cwd(), [config.input, "-o", config.output]);
  const outcomes = { changed: 0, same: 0, refused: 0 };
  let model = loadTarget(config.input);
  /** The file whose last edit was refused, and its text before that. The next edit starts from there. */
  let broken;
  await watcher.until(/watching/);
  const edits = fc.tuple(fc.constantFrom(...EDITS), fc.nat(), fc.nat(), fc.nat());
  for (const [edit, file, place, choice] of fc.sample(edits, { seed, numRuns: count, unbiased: true })) {
    const files = listFiles(config.input, { includeDirs: [join(root, "targets")] }).filter((each) =>
      each.startsWith(cwd),
    );
    const path = broken?.path ?? files[file % files.length];
    const before = broken?.before ?? readFileSync(path, "utf8");
    watcher.save(path, edit(before, place, choice));
    try {
      const fresh = loadTarget(config.input);
      const [report, expected] = [editReport(model, fresh), generate(config, fresh)];
      t.is((await watcher.until(/ ms\n$/)).replace(/.* ms\n$/, ""), `\n${report}`);
      t.deepEqual(readdirSync(config.output).sort(), [...expected.keys()].sort());
      for (const [name, text] of expected) t.true(readFileSync(join(config.output, name), "utf8") === text, name);
      outcomes[report.startsWith("no encoding") ? "same" : "changed"]++;
      [model, broken] = [fresh, undefined];
    } catch (failure) {
      if (!(failure instanceof DiagnosticError)) throw failure;
      const text = failure.diagnostics
        .map((each) => `${each.span ? "" : "tdgen: "}${formatDiagnostic(each)}\n`)
        .join("");
      // A conflict, or a fault in a pattern, follows the report.
      t.notRegex((await watcher.until(text)).slice(0, -text.length), /error:/);
      outcomes.refused++;
      broken = { path, before };
    }
  }
  return outcomes;
}
