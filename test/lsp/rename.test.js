import { readFileSync } from "node:fs";
import test from "ava";
import { editorIn } from "../support/lsp.js";

const toy = readFileSync("examples/toy/toy.td", "utf8");

/** In each text, @ stands for the name, and the cursor is at the one after a |. */
const RENAMED = {
  "a class, also where it is declared ahead": "class @; class B { @ a; } class |@ { int n = 1; } def D : @;",
  "a multiclass": "multiclass @ { def x; } defm A : |@;",
  "a def, also in its own body": "class C; def |@ : C { C self = @; } def E { C c = @; }",
  "a field, also where it is declared again":
    "class C { int @ = 1; } class D : C { int @; } let |@ = 2 in def E : D { int n = @; } def F { int n = E.@; }",
  "a parameter, also as a named argument": "class C<int @> { int n = |@; } def D : C<@ = 1>;",
  "a variable, and not another of its name": "defvar |@ = 1; class C<int Old> { int n = Old; } def D : C<@>;",
  "a defm, with the records that it makes":
    'class C; multiclass M { def "" : C; def _x : C; } defm |@ : M; def L { list<C> l = [@, @_x]; }',
  "a defm, from a use":
    'class C; multiclass M { def "" : C; def _x : C; } defm @ : M; def L { list<C> l = [|@, @_x]; }',
  "a def in a multiclass":
    "class C; multiclass M { def |@ : C; } defm A : M; defm Old : M; def L { list<C> l = [A@, Old@]; }",
  "a type": "deftype @ = bits<4>;\r\n/* 😀 */ def D { |@ n = 1; }",
};

test("a rename changes every use, and nothing else", async (t) => {
  const { editor } = await editorIn(t, {});
  for (const [index, [what, pattern]] of Object.entries(RENAMED).entries()) {
    const [name, cursor] = [`${index}.td`, pattern.replaceAll("@", "Old")];
    await editor.open(name, cursor.replace("|", ""));
    t.deepEqual(
      await editor.rename(name, cursor, "Newer"),
      { [name]: pattern.replace("|", "").replaceAll("@", "Newer") },
      what,
    );
  }
});

const REFUSED = [
  ["def |A;", "let", "'let' cannot be a name"],
  ["def |A;", "a b", "'a b' cannot be a name"],
  ["def |A;", "0x1", "'0x1' cannot be a name"],
  ["def A; /|/ A", "B", "there is no name here to rename"],
  ["def |A; def B;", "B", "renaming 'A' to 'B' would cause an error: a.td:1: 'B' is already defined"],
  ["def |A; def C : Missing<A>;", "B", "an error may hide uses of 'A': a.td:1: unknown class 'Missing'"],
  ["defvar x = 1;\nclass C<int |y> { int n = x; }", "x", "renaming 'y' to 'x' would change what 'x' means at a.td:2"],
  [
    "class A { int |x = 1; } class B { int y = 2; } def D : A, B;",
    "y",
    "renaming 'x' to 'y' would change the records or their fields",
  ],
  [
    'class C; def |A : C; def D { C c = !cast<C>("A"); }',
    "B",
    "renaming 'A' to 'B' would cause an error: a.td:1: no record is named 'A'",
  ],
  [
    "class C; foreach n = [1] in def R#n : C; def D { C c = |R1; }",
    "B",
    "'R1' is a computed name: rename the part of it that a def or a defm spells",
  ],
  [toy.replace(": Signed", ": |Signed"), "B", "'Signed' belongs to the prelude"],
  [
    toy.replace("bits<8> imm", "bits<8> |imm"),
    "value",
    "renaming 'imm' to 'value' would cause an error: a.td:48: $imm is encoded nowhere: no field has its name",
  ],
];

test("a rename that would break the description is refused", async (t) => {
  const { editor } = await editorIn(t, {});
  await editor.open("a.td", "");
  for (const [cursor, newName, message] of REFUSED) {
    await editor.edit("a.td", /.*/s, () => cursor.replace("|", ""));
    t.is((await t.throwsAsync(editor.rename("a.td", cursor, newName)))?.message, message);
  }
});

test("a rename reaches every target that includes the declaration, and files that are not open", async (t) => {
  const targets = ["one", "two"].map((name) => ({ input: `${name}.td`, output: name }));
  const { editor } = await editorIn(t, {
    "tdgen.config.json": JSON.stringify({ targets }),
    "shared.td": "\ufeffclass Base;\n",
    "one.td": 'include "shared.td"\ndef A : Base;\n',
    "two.td": 'include "shared.td"\r\ndef B : Base;\r\n',
  });
  await editor.open("one.td");
  t.deepEqual(await editor.rename("one.td", "B|ase", "Root"), {
    "shared.td": "class Root;\n",
    "one.td": 'include "shared.td"\ndef A : Root;\n',
    "two.td": 'include "shared.td"\r\ndef B : Root;\r\n',
  });
});
