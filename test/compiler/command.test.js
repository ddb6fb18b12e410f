import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { readElf } from "tdgen/runtime";
import { PASSES } from "tdgen/runtime/isel";
import { scratch, tdgen } from "../support/cli.js";
import { description, selector } from "./support/riscv.js";
import { sampleText } from "./support/samples.js";

const isel = (args, input) => tdgen(["isel", "--td", description, "--mcpu", "rv32im", ...args], { input });

test("--format elf writes an object with the module's symbols", (t) => {
  const path = join(scratch(t), "a.o");
  t.like(isel(["--format", "elf", "-o", path], sampleText("loops")), { status: 0, stdout: "", stderr: "" });
  const names = readElf(readFileSync(path)).sections.flatMap(({ symbols }) => symbols.map(({ name }) => name));
  t.deepEqual(names.filter((name) => /^[a-z]/.test(name)).sort(), ["check", "fill", "table"]);
});

test("each pass can be shown, and that changes no code", (t) => {
  const text = sampleText("loops");
  for (const printAfter of PASSES) {
    const shown = [];
    t.is(selector.compile(text, { printAfter, onPass: (form) => shown.push(form) }), selector.compile(text));
    t.deepEqual(
      shown.map((form) => form.split("\n")[0]),
      ["fill:", "check:"],
      printAfter,
    );
  }
});

test("one run reports every function that cannot be compiled, and a shared fault once", (t) => {
  const { status, stdout, stderr } = isel(
    [],
    `define void @a() {
  call void asm "nop", ""()
  ret void
}
define void @fine() {
  ret void
}
define void @b() #0 {
  ret void
}
define void @c() #0 {
  ret void
}
define i32 @d(ptr %at) {
  %old = atomicrmw max ptr %at, i32 1 monotonic
  ret i32 %old
}
attributes #0 = { "interrupt"="machine" }
`,
  );
  t.like({ status, stdout }, { status: 1, stdout: "" });
  t.deepEqual(stderr.match(/^<stdin>.*/gm), [
    "<stdin>:2:13: error: inline assembly is not supported",
    '<stdin>:18:19: error: the attribute "interrupt" is not supported',
    "<stdin>:15:3: error: rv32im has no pattern for this operation",
  ]);
});

test("a fault does not hide those after it, however the functions are laid out", (t) => {
  const functions = ["a", "b", "c"].map((name) => `define i32 @${name}() {\nret i32 %${name}\n}`);
  for (const text of [
    functions.join("\n").replaceAll("\n}", " }"),
    functions.join("\n").replace(/^/gm, "\t"),
    functions.join("\n").replaceAll("\n}", ""),
  ]) {
    const { diagnostics } = t.throws(() => selector.compile(text));
    t.deepEqual(
      diagnostics.map(({ span }) => text.slice(span.start, span.end)),
      ["%a", "%b", "%c"],
    );
  }
});
