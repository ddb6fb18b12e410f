// A description's own names never clash with the prelude's, and are never taken for them.
import { readdirSync, readFileSync } from "node:fs";
import test from "ava";
import { evaluate } from "tdgen";
import { assembleToHex } from "../support/codec.js";
import { load, messages, source } from "./support.js";

const NOP = 'F<1>, Instruction<"nop $x", (outs), (ins Reg:$x)>';

const prelude = readdirSync("targets/prelude").map((file) => readFileSync(`targets/prelude/${file}`, "utf8"));
const namesOf = (keyword) => [
  ...new Set(Array.from(prelude.join("\n").matchAll(new RegExp(`^${keyword} (\\w+)`, "gm")), ([, name]) => name)),
];

test("every class and def of the prelude can be declared again, and then means nothing to tdgen", async (t) => {
  const classes = namesOf("class").map((name) => `class ${name} { int n = 1; } def : ${name};`);
  const defs = namesOf("def").map((name) => `def ${name} { int n = 2; } assert !eq(${name}.n, 2), "ours";`);
  const text = [`def NOP : ${NOP};`, ...classes, ...defs].join("\n");
  t.deepEqual(messages(text), []);
  const { p } = await load(t, text);
  t.is(assembleToHex(p, "nop r2"), "12");
});

test("variables, multiclasses and types hide the prelude's names too", (t) => {
  const text = `
    defvar Calls = 3;
    deftype Effect = int;
    multiclass Empty { def _e; }
    multiclass Does<Effect n> { def _x { int Number = n; } }
    defm A : Empty, Does<Calls>;
    class Low<bits<4> Reads> { bit Lowest = Reads<0>; }
    def B : Low<5>;`;
  const { records, diagnostics } = evaluate(source(text));
  t.deepEqual(diagnostics, []);
  t.deepEqual([records.get("A_x").int("Number"), records.get("B").int("Lowest")], [3, 1]);
});

test("a prelude file that is included later keeps its own names", (t) => {
  t.deepEqual(messages(`class Trait { int n = 1; } def : Trait;\ninclude "prelude/rows.td"\ndef NOP : ${NOP};`), []);
});

test("a later field of a prelude class gives way to the description's", (t) => {
  const text = `
    class Documented { string Effects = "none"; }
    def NOP : ${NOP}, Documented { let Effects = "some"; string Copy = Effects; }
    class Placed<string InFile> : Register<"sp", 1> { string Where = InFile; }
    def SP : Placed<"a.td">;
    def PC : Register<"pc", 2> { string InFile = "not\\na file"; }
    def Special : RegisterClass<(add SP, PC)>;
    def USE : F<2>, Instruction<"use $x", (outs), (ins Special:$x)>;`;
  t.deepEqual(messages(text), []);
  const { records } = evaluate(source(text));
  t.deepEqual([records.get("NOP").string("Copy"), records.get("SP").string("Where")], ["some", "a.td"]);
});

test("a program that asks for a class by name gets the description's", (t) => {
  const { records } = evaluate(source("class Effect; def Mine : Effect;"));
  t.deepEqual(
    records.derivedFrom("Effect").map(({ name }) => name),
    ["Mine"],
  );
});

test("a def is not an effect of the prelude because it has its name", (t) => {
  t.deepEqual(messages(`def Calls : Effect;\ndef NOP : ${NOP}, Does<[Calls]>;`), [
    "'Calls' is not an effect that tdgen knows: make it an EffectSet of those",
  ]);
});

test("a description still cannot declare a name twice", (t) => {
  t.deepEqual(messages("class Reads { int n; }\nclass Reads { int n; }\ndef Calls;\ndef Calls;"), [
    "'Reads' is already defined",
    "'Calls' is already defined",
  ]);
});
