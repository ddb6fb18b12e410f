import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch } from "../support/cli.js";
import { editorIn, place, startEditor } from "../support/lsp.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");
const project = {
  "tdgen.config.json": '{ "targets": [{ "input": "root.td", "output": "out" }] }',
  "root.td": 'class Base<int n> { int Width = n; }\ninclude "parts/part.td"\ndef Last : Base<2>;\n',
  "parts/part.td": "def First : Base<1> {\n  let Width = 8;\n}\n",
};

test("an included file is analysed through its root, across includes", async (t) => {
  const { editor } = await editorIn(t, project);
  await editor.open("parts/part.td");
  t.is(place(await editor.ask("definition", "parts/part.td", "Ba|se")), "root.td:1:7");
  t.is(place(await editor.ask("definition", "parts/part.td", "let W|idth")), "root.td:1:25");
  const references = await editor.ask("references", "parts/part.td", "Ba|se", {
    context: { includeDeclaration: false },
  });
  t.deepEqual(references.map(place).sort(), ["part.td:1:13", "root.td:3:12"]);
  await editor.open("root.td");
  t.is(place(await editor.ask("definition", "root.td", "parts/p|art")), "part.td:1:1");
});

test("LLVM's compile commands name a root too", async (t) => {
  const { editor, folder } = await editorIn(t, {
    "lib/Root.td": 'include "Base.td"\ninclude "Part.td"\n',
    "lib/Part.td": "def X : Base;\n",
    "include/Base.td": "class Base;\n",
    "build/.keep": "",
  });
  const entry = `--- !FileInfo:\n  filepath: "${folder}/lib/Root.td"\n  includes: "${folder}/include;${folder}/lib"\n`;
  writeFileSync(join(folder, "build/tablegen_compile_commands.yml"), entry + entry);
  await editor.open("lib/Part.td");
  t.is(place(await editor.ask("definition", "lib/Part.td", "B|ase")), "Base.td:1:7");
});

test("diagnostics follow an unsaved buffer, from the language and from check", async (t) => {
  const { editor } = await editorIn(t, { "toy.td": toy });
  await editor.open("toy.td");
  t.deepEqual(await editor.diagnostics("toy.td"), []);
  await editor.edit("toy.td", "RI<8>", "RJ<8>");
  t.regex((await editor.diagnostics("toy.td"))[0].message, /unknown class 'RJ'; did you mean 'RI'/);
  await editor.edit("toy.td", "RJ<8>", "RI<9>");
  const [conflict] = await editor.diagnostics("toy.td");
  t.like(conflict, { code: "decoding-conflict", severity: 1 });
  t.is(conflict.relatedInformation[0].location.range.start.line, conflict.range.start.line - 1);
  await editor.edit("toy.td", "RI<9>", "RI<8>");
  t.deepEqual(await editor.diagnostics("toy.td"), []);
});

test("a position is right before the edit above it has been analysed, with CRLF and wide characters", async (t) => {
  const { editor } = await editorIn(t, { "a.td": "" });
  await editor.open("a.td", "/* 😀 */ class A;\r\ndef B : A;\r\n");
  t.is(place(await editor.ask("definition", "a.td", ": |A")), "a.td:1:16");
  await editor.edit("a.td", "/*", "\r\n\r\n/*");
  t.is(place(await editor.ask("definition", "a.td", ": |A")), "a.td:3:16");
});

test("a hover shows an instruction's layout on each generation, and its fields", async (t) => {
  const { editor } = await editorIn(t, { "toy.td": toy });
  await editor.open("toy.td");
  await editor.diagnostics("toy.td");
  const { value } = (await editor.ask("hover", "toy.td", "defm X|OR")).contents;
  t.true(
    value.includes("toy1: xor (RRR)\n  15-12   | 11-8 | 7-6 | 5-3 | 2-0\n  op=0011 | dst  | 00  | a   | b\n"),
    value,
  );
  t.true(value.includes("toy2: xor (RRR)\n  15-12   | 11-8 | 7-4 | 3-0\n  op=0100 | dst  | a   | b\n"), value);
  t.true(value.includes('AsmString = "xor $dst, $a, $b";'), value);
  t.regex((await editor.ask("hover", "toy.td", "= d|st")).contents.value, /bits<4> dst/);
});

test("a hover shows an instruction's semantics as they are written", async (t) => {
  const long = "(set $dst, (select (seteq $a, $b), (add (mul $a, $a), (mul $b, $b)), (xor $a, $b)))";
  const { editor } = await editorIn(t, {
    "toy.td": `${toy}include "patterns.td"\ninclude "semantics.td"\n`,
    "patterns.td": readFileSync("examples/toy/patterns.td"),
    "semantics.td": `${readFileSync("examples/toy/semantics.td")}def : Semantics<[SUB], [${long}]>, Requires<[Gen2]>;`,
  });
  await editor.open("toy.td");
  t.deepEqual(await editor.diagnostics("toy.td"), []);
  const firstBlock = async (cursor) => (await editor.ask("hover", "toy.td", cursor)).contents.value.split("```")[1];
  t.is(
    await firstBlock("def B|NZ"),
    "tablegen\n// Semantics of BNZ, at semantics.td:9\n(when (setne $dst, 0), (jump $imm))\n",
  );
  t.is(
    await firstBlock("defm S|UB"),
    `tablegen
// Semantics of SUB with Gen2, at semantics.td:10
(set
  $dst,
  (select (seteq $a, $b), (add (mul $a, $a), (mul $b, $b)), (xor $a, $b)))
// Meaning of SUB, at patterns.td:10
(set i16:$dst, (sub $a, $b))
`,
  );
});

test("workspace symbols come from the project's targets, with no file open, and the best match first", async (t) => {
  const { editor } = await editorIn(t, { ...project, "parts/part.td": "def LeastOf; def Blast; def LastOne; def;" });
  const found = async (query) => (await editor.symbols(query)).map((each) => `${each.name} ${place(each.location)}`);
  t.deepEqual(await found("last"), [
    "Last root.td:3:5",
    "LastOne part.td:1:29",
    "Blast part.td:1:18",
    "LeastOf part.td:1:5",
  ]);
  t.deepEqual(await found("Width"), []);
  t.is((await found("")).length, 5);
});

test("the outline and completion know the file's names", async (t) => {
  const { editor } = await editorIn(t, project);
  await editor.open("root.td", `${project["root.td"]}def New : B { let Wi = !liste; }`);
  const outline = await editor.ask("documentSymbol", "root.td");
  t.deepEqual(
    outline.slice(0, 2).map(({ name, children }) => [name, children.map((field) => field.name)]),
    [
      ["Base", ["Width"]],
      ["Last", []],
    ],
  );
  const labels = async (cursor) => (await editor.ask("completion", "root.td", cursor)).items.map(({ label }) => label);
  t.deepEqual(await labels("New : B|"), ["Base"]);
  t.deepEqual(await labels("let Wi|"), ["Width"]);
  t.deepEqual((await labels("!list|e")).sort(), ["listconcat", "listflatten", "listremove", "listsplat"]);
});

for (const uri of ["file://share/x.td", "untitled:Untitled-1", "file:///a%2Fb.td"]) {
  test(`a buffer at ${uri} is analysed, and so is the next file`, async (t) => {
    const { editor } = await editorIn(t, project);
    const own = editor.diagnostics(uri);
    await editor.open(uri, "def A : Missing;");
    t.is((await own)[0].message, "unknown class 'Missing'");
    await editor.open("root.td");
    const next = editor.diagnostics("root.td", (found) => found.length > 0);
    await editor.edit("root.td", "Base<2>", "Absent");
    t.is((await next)[0].message, "unknown class 'Absent'");
  });
}

test("an include that is deleted outside the editor is reported, until it is back", async (t) => {
  const { editor, folder } = await editorIn(t, project);
  const clean = editor.diagnostics("root.td");
  await editor.open("root.td");
  t.deepEqual(await clean, []);
  rmSync(join(folder, "parts/part.td"));
  t.is((await editor.diagnostics("root.td"))[0].message.split("\n")[0], "cannot find 'parts/part.td'");
  writeFileSync(join(folder, "parts/part.td"), "");
  t.deepEqual(await editor.diagnostics("root.td"), []);
});

test("it exits cleanly after a shutdown", async (t) => {
  t.is(await (await startEditor(scratch(t))).close(), 0);
});
