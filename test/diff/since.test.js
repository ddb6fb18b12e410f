import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";
import { TOY } from "./support.js";

const toy = readFileSync(TOY, "utf8");
const CONFIG = JSON.stringify({ targets: [{ input: "isa/root.td", output: "out" }] });

/** A project with one commit. */
function repository(t) {
  const cwd = scratch(t, { "tdgen.config.json": CONFIG, "isa/root.td": 'include "toy.td"\n', "isa/toy.td": toy });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.org", ...args], { cwd, encoding: "utf8" });
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "First");
  const edit = (text) => writeFileSync(join(cwd, "isa/toy.td"), text);
  return { git, edit, run: (...args) => tdgen(args, { cwd }) };
}

test("a shared change is said once, and the checkout is left alone", (t) => {
  const { git, edit, run } = repository(t);
  t.like(run("diff", "--since", "HEAD", "--exit-code"), { status: 0, stdout: "HEAD → working tree: no differences\n" });
  edit(`#define RENUMBER\n${toy.replace("ALU<5>", "ALU<6>")}def : Processor<"four", [V3]>;\n`);
  const status = git("status", "--porcelain", "--ignored");
  t.like(run("diff", "--since", "HEAD", "--exit-code"), {
    status: 1,
    stdout: [
      "HEAD → working tree: 1 processor added\n\nProcessors\n  added         four\n",
      "HEAD → working tree, on one, two, three: 1 instruction renumbered\n\nALU\n  renumbered    add 1 → 9\n",
      "HEAD → working tree, on two, three: 1 instruction renumbered\n\nALU\n  renumbered    mul 5 → 6\n",
    ].join("\n"),
  });
  t.is(git("status", "--porcelain", "--ignored"), status);
  const { steps } = JSON.parse(run("diff", "--since", "HEAD", "one", "--td", "isa/root.td", "--format", "json").stdout);
  t.like(steps, [{ processors: { changed: ["one"] }, renumbered: [{ name: "add", before: 1, after: 9 }] }]);
  t.is(steps.length, 1);
  t.regex(run("diff", "--since", "HEAD", "--format", "html").stdout, /add 1 → 9/);
});

test("a revision or a processor that is not there is refused", (t) => {
  const { run } = repository(t);
  t.regex(run("diff", "--since", "nope").stderr, /^tdgen: error: 'nope' is no revision of the repository at /);
  t.regex(
    run("diff", "--since", "HEAD", "onne").stderr,
    /^tdgen: error: unknown processor 'onne'; did you mean 'one'\?/,
  );
  t.is(
    run("diff", "--since", "HEAD", "a.json").stderr,
    "tdgen: error: --since takes processors, and not saved tables\n",
  );
});

test("a kept table or report is not used after an edit", (t) => {
  const { edit, run } = repository(t);
  run("gen");
  for (const options of [[], ["--td", "isa/root.td"]]) {
    for (const opcode of [5, 6]) {
      edit(toy.replace("ALU<5>", `ALU<${opcode}>`));
      const { added } = JSON.parse(run("diff", "one", "two", "--format", "json", ...options).stdout);
      t.deepEqual(added, [{ name: "mul", format: "ALU", opcode }]);
      t.regex(run("table", "--mcpu", "two", ...options).stdout, RegExp(`"MUL","opcode":${opcode}`));
    }
  }
});
