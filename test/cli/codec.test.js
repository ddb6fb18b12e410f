import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { main, root, scratch, tdgen } from "../support/cli.js";

const toy = ["--td", join(root, "examples/toy/toy.td"), "--mcpu", "toy1"];

test("asm writes bytes to a file, and disasm reads them", (t) => {
  const cwd = scratch(t, { "a.s": "li r1, 2" });
  t.is(tdgen(["asm", ...toy, "a.s", "-o", "a.bin"], { cwd }).status, 0);
  t.deepEqual([...readFileSync(join(cwd, "a.bin"))], [0x02, 0x81]);
  t.is(tdgen(["disasm", ...toy, "a.bin"], { cwd }).stdout, "li r1, 2\n");
});

test("--defsym gives symbols their values", (t) => {
  const cwd = scratch(t, { "a.s": ".byte A, B, C" });
  const asm = (...definitions) =>
    tdgen(["asm", ...toy, "a.s", ...definitions.flatMap((each) => ["--defsym", each])], { cwd });
  t.is(asm("A=0x10", "B=-1", "C=010").stdout, "10 ff 08\n");
  t.is(asm("A").status, 2);
  t.regex(asm("A=x").stderr, /--defsym takes NAME=INTEGER, and not 'A=x'\n/);
});

test("a fault names a character on its line that cannot be seen", (t) => {
  const faultOf = (command, input) => tdgen([...command, ...toy], { input }).stderr;
  t.regex(faultOf(["asm"], "li r1, 2\nli r1,\u00a02"), /note: there is an invisible U\+00A0 at <stdin>:2:7\n/);
  t.regex(faultOf(["disasm", "--hex"], "02\u200b 81"), /note: there is an invisible U\+200B at <stdin>:1:3\n/);
  t.notRegex(faultOf(["asm"], "li\tr1,\r\n"), /invisible/);
});

test("a failed run leaves files as they were", (t) => {
  const cwd = scratch(t, { "bad.s": "li r1,", "good.s": "li r1, 2", "a.bin": "earlier" });
  const failed = tdgen(["asm", ...toy, "bad.s", "-o", "a.bin"], { cwd });
  t.is(failed.status, 1);
  t.is(failed.stderr, "bad.s:1:7: error: expected a number, found the end of the line\n  1 | li r1,\n    |       ^\n");
  t.is(tdgen(["asm", ...toy, "good.s", "-o", "./good.s"], { cwd }).status, 2);
  const contents = readdirSync(cwd).map((name) => readFileSync(join(cwd, name), "utf8"));
  t.deepEqual(contents, ["earlier", "li r1,", "li r1, 2"]);
});

for (const [args, status, message] of [
  [["asm"], 2, /does not say what it is for, so --mcpu must name its processor/],
  [["asm", ...toy, "--mcpu", "toy3"], 2, /unknown processor 'toy3'; did you mean 'toy1'/],
  [["asm", ...toy, "--mattr", "+gen2"], 2, /toy1 has no variant/],
  [["asm", ...toy, "missing.s"], 1, /cannot read 'missing.s': no such file or directory\n$/],
  [["disasm"], 2, /--mcpu must name its processor/],
]) {
  test(`exit ${status}: ${message.source}`, (t) => {
    const result = tdgen(args, { input: "" });
    t.regex(result.stderr, message);
    t.is(result.status, status);
  });
}

test("a closed pipe ends the run quietly", (t) => {
  const cwd = scratch(t, { "a.bin": new Uint8Array(1 << 20).fill(0xff) });
  const command = ["-c", '"$@" | head -1', "sh", process.execPath, main, "disasm", ...toy, "a.bin"];
  t.like(spawnSync("sh", command, { cwd, encoding: "utf8" }), { stdout: ".short 0xffff\n", stderr: "" });
});
