// Output files, pipes, signals, and options that would do nothing.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import test from "ava";
import { main, scratch, tdgen } from "../support/cli.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");
const files = { "root.td": 'include "toy.td"', "toy.td": toy, "a.s": "li r1, 2" };
const shell = (cwd, line) =>
  spawnSync("bash", ["-c", `set -o pipefail; tdgen() { "$0" "$MAIN" "$@"; }; ${line}`, process.execPath], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, MAIN: main },
  });

for (const line of [
  "asm --td root.td --mcpu toy1 a.s -o root.td",
  "asm --td root.td --mcpu toy1 a.s -o toy.td",
  "asm --td root.td --mcpu toy1 -o a.s < a.s",
  "disasm --td root.td --mcpu toy1 a.s -o toy.td",
  "table --td root.td --mcpu toy1 -o toy.td",
  "diff --td root.td toy1 toy2 -o toy.td",
  "records root.td -o out -d toy.td",
]) {
  test(`${line} overwrites nothing`, (t) => {
    const cwd = scratch(t, files);
    t.regex(shell(cwd, `tdgen ${line}`).stderr, /^tdgen: error: the output '[a-z.]+' would overwrite the input\n$/);
    t.deepEqual(
      Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")])),
      files,
    );
  });
}

test("a descriptor that the shell opened is appended to, and a link is written through", (t) => {
  const asm = "tdgen asm --td toy.td --mcpu toy1 a.s --format hex -o";
  const line = `${asm} /dev/stdout >> log; ${asm} /dev/fd/3 3>> log; ln -s new link; ${asm} link; cat log new`;
  t.is(shell(scratch(t, { ...files, log: "earlier\n" }), line).stdout, `earlier\n${"02 81\n".repeat(3)}`);
});

test("input is waited for on a pipe that does not block", (t) => {
  // Node makes the pipe non-blocking when it is asked for its stream.
  const asm = "NODE_OPTIONS=--import=data:text/javascript,process.stdin tdgen asm --td toy.td --mcpu toy1";
  t.like(shell(scratch(t, files), `(sleep 1; cat a.s) | ${asm}`), { stdout: "02 81\n", stderr: "" });
});

test("a closed pipe is quiet, and keeps the exit code", (t) => {
  const cwd = scratch(t, files);
  t.like(shell(cwd, "tdgen --help | true"), { status: 0, stderr: "" });
  t.like(shell(cwd, "tdgen diff --td toy.td toy1 toy2 --exit-code | true"), { status: 1, stderr: "" });
  t.like(shell(cwd, "tdgen asm 2>&1 | true"), { status: 2, stderr: "" });
});

for (const signal of ["SIGINT", "SIGTERM"]) {
  test(`${signal} during a write leaves the old file or the whole new one, and no other`, async (t) => {
    const cwd = scratch(t, {
      "a.td": "foreach i = 0...99999 in def D#i { list<int> L = !range(40); }",
      out: "earlier",
    });
    const child = spawn(process.execPath, [main, "records", "a.td", "-o", "out"], { cwd });
    const exit = once(child, "exit");
    while (child.exitCode === null && readdirSync(cwd).length === 2) await setTimeout(1);
    child.kill(signal);
    await exit;
    t.deepEqual(readdirSync(cwd), ["a.td", "out"]);
    const text = readFileSync(join(cwd, "out"), "utf8");
    t.true(text === "earlier" || (text.includes("def D99999 ") && text.endsWith("39];\n}\n")));
  });
}

test("--version prints the package's", (t) => {
  t.like(tdgen(["--version"]), { status: 0, stdout: `${JSON.parse(readFileSync("package.json")).version}\n` });
});

const defsym = "; for a symbol of the assembly text, use --defsym NAME=VALUE";
for (const [line, input, message] of [
  ["asm --mcpu gfx900 -D N=4", "", `-D defines a macro for .td files, and needs --td${defsym}`],
  ["asm --td toy.td --mcpu toy1 -D N=4", "", `-D takes a macro's name, and 'N=4' is not one${defsym}`],
  ["isel --mcpu gfx900 -I .", "", "-I names a folder of .td files, and needs --td"],
  ["diff a.json b.json --mattr +x", "", "--td, -I, -D and --mattr are for processors, and these are all saved tables"],
  [
    "check toy.td --mattr +gen2",
    "",
    "--mattr is for LLVM's descriptions: all variants of this one's processors are checked",
  ],
  ["asm --td toy.td --mcpu toy1 --mattr +gen2 --mattr +gen1", "", "toy1 has no variant with --mattr +gen2,+gen1"],
  ["records toy.td -o x -d x", "", "-d and -o name the same file"],
  ["asm --mcpu gfx900", Buffer.from("\ufeffs_nop 0", "utf16le"), "'<stdin>' is UTF-16 text: save it as UTF-8"],
  ["disasm --hex --mcpu gfx900", Buffer.from("00 00", "utf16le"), "'<stdin>' is UTF-16 text: save it as UTF-8"],
  ["records", Buffer.from("def A;", "utf16le").swap16(), "'<stdin>' is UTF-16 text: save it as UTF-8"],
  ["gen wide.td -o out", "", "'wide.td' is UTF-16 text: save it as UTF-8"],
  ["isel --mcpu gfx900", Buffer.from("4243c0de3514", "hex"), "'<stdin>' is LLVM bitcode: llvm-dis turns it into text"],
  ["disasm", Buffer.from("4243c0de3514", "hex"), "'<stdin>' is LLVM bitcode: llvm-dis turns it into text"],
]) {
  test(`${line}: ${message}`, (t) => {
    const cwd = scratch(t, { ...files, "wide.td": Buffer.from("\ufeffdef A;", "utf16le") });
    t.is(tdgen(line.split(" "), { cwd, input }).stderr, `tdgen: error: ${message}\n`);
  });
}
