// llvm-tblgen is the judge of the language. With LLVM_SOURCE set, LLVM's own targets are compared too.
import { readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import test from "ava";
import fc from "fast-check";
import { evaluate, hasErrors, ParseCache, printJson } from "tdgen";
import { SLOW } from "../dsl/support/absurd.js";
import { compareRecords } from "../dsl/support/compare-records.js";
import { evaluateText, fixtures, messagesOf, printed } from "../dsl/support/evaluate.js";
import { DEBIAN_INCLUDES, debianFiles, llvmTargets, tblgen } from "../dsl/support/llvm.js";
import { randomProgram } from "../dsl/support/programs.js";
import { tdgen } from "../support/cli.js";

const standard = fixtures("pass").filter((path) => !basename(path).startsWith("own-"));

for (const path of standard) {
  test.serial(`${path} expects llvm-tblgen's records`, (t) => {
    const { stdout, stderr } = tblgen([path]);
    t.is(stderr.toString(), "");
    t.deepEqual(compareRecords(stdout, readFileSync(path.replace(/td$/, "txt"))), []);
  });
}

test.serial("--dump-json gives llvm-tblgen's bytes", (t) => {
  const numbered = (path) => readFileSync(path.replace(/td$/, "txt"), "utf8").includes("anonymous_");
  for (const path of standard.filter((path) => !numbered(path))) {
    const texts = [printed(evaluate(path).records, printJson), tblgen([path, "--dump-json"]).stdout.toString()];
    // llvm-tblgen leaves the defm out of the places of a def that stands in an `if`.
    const [ours, theirs] = texts.map((text) => text.replace(/("!locs":\["[^"]*")[^\]]*/g, "$1"));
    t.is(ours, theirs);
  }
});

test.serial("each of Debian's files that evaluates alone gives the same records", (t) => {
  const cache = new ParseCache();
  let compared = 0;
  for (const path of debianFiles()) {
    const includeDirs = [DEBIAN_INCLUDES, dirname(path)];
    const { status, stdout } = tblgen([path, ...includeDirs.map((folder) => `-I${folder}`)]);
    const result = evaluate(path, { includeDirs, cache });
    t.is(hasErrors(result.diagnostics), status !== 0, `${path}\n${messagesOf(result).slice(0, 1000)}`);
    if (status !== 0) continue;
    const sources = result.files.map((file) => readFileSync(file, "utf8"));
    t.deepEqual(compareRecords(stdout, printed(result.records), sources).slice(0, 3), [], path);
    compared++;
  }
  t.log(`${compared} files`);
  t.true(compared >= 312);
});

for (const { name, file, includeDirs, args } of llvmTargets()) {
  test.serial(`LLVM's ${name} gives the same records`, (t) => {
    const ours = tdgen(["records", ...args], { encoding: "buffer", maxBuffer: 2 ** 31 });
    t.is(ours.stderr.toString(), "");
    const { files } = evaluate(file, { includeDirs, lazy: true });
    const sources = files.map((file) => readFileSync(file, "utf8"));
    t.deepEqual(compareRecords(tblgen(args).stdout, ours.stdout, sources).slice(0, 3), []);
  });
}

test.serial("random well-typed programs give the same records", (t) => {
  const count = Number(process.env.FUZZ_RUNS ?? 400);
  const choices = fc.infiniteStream(fc.noBias(fc.nat()));
  let compared = 0;
  for (const stream of fc.sample(choices, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: count })) {
    const text = randomProgram((limit) => stream.next().value % limit);
    const result = evaluateText(text);
    t.is(messagesOf(result), "");
    const { status, stdout } = tblgen([], text);
    if (status !== 0) continue;
    t.deepEqual(compareRecords(stdout, printed(result.records)).slice(0, 1), [], text);
    compared++;
  }
  // llvm-tblgen crashes on some, or leaves them unresolved.
  t.log(`${compared} of ${count} programs`);
  t.true(compared > count / 2);
});

test.serial("both refuse each ill-typed line", (t) => {
  for (const line of readFileSync("test/dsl/ill-typed.txt", "utf8").trimEnd().split("\n")) {
    t.is(tblgen([], line).status, 1, line);
    t.true(hasErrors(evaluateText(line).diagnostics), line);
  }
});

for (const [name, [input, expected]] of Object.entries(SLOW)) {
  test.serial(`${name}: an error with a position, in a heap of 512 MB`, (t) => {
    const env = { ...process.env, NODE_OPTIONS: "--max-old-space-size=512" };
    const { status, stderr } = tdgen(["records", "--null-backend"], { input, env, timeout: 60_000 });
    t.is(status, 1);
    t.regex(stderr, /^<stdin>:\d+:\d+: error: /);
    t.regex(stderr.split("\n")[0], expected);
  });
}
