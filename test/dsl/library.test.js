import test from "ava";
import { Bits, Dag, DiagnosticError, evaluate, formatPosition, ParseCache } from "tdgen";
import { evaluateText, messagesOf } from "./support/evaluate.js";

const TEXT = `def op;
class Format<int n> {
  bits<4> Inst = 0;
  bits<2> reg;
  let Inst<1-0> = reg;
  int Number = n;
  code Body = [{x}];
  list<string> Names = [[{a}], "b"];
  dag Operands = (op:$all [{c}]:$first, 2);
  int Unset;
}
multiclass Two { def _b : Format<1>; def _a : Format<0x7fffffffffffffff> { let Inst<3> = 1; } }
let Inst<2> = 1 in defm X : Two;
`;
const spanText = ({ source, start, end }) => source.text.slice(start, end);

test("records are found by name and by class, in order of definition", (t) => {
  const { records } = evaluateText(TEXT);
  t.deepEqual(
    records.derivedFrom("Format").map((def) => def.name),
    ["X_b", "X_a"],
  );
  t.deepEqual(records.derivedFrom("Unknown"), []);
  t.is(records.get("toString"), undefined);
  t.deepEqual(records.get("X_a").classes, ["Format"]);
  t.deepEqual(
    records.get("X_a").origin.map(({ span }) => formatPosition(span)),
    ["test.td:13:25"],
  );
});

test("fields have plain values", (t) => {
  const { records } = evaluateText(TEXT);
  const def = records.get("X_a");
  t.is(def.get("Number"), 2n ** 63n - 1n);
  t.is(def.string("Body"), "x");
  t.deepEqual(def.strings("Names"), ["a", "b"]);
  const dag = def.dag("Operands");
  t.true(dag instanceof Dag && dag.operator === records.get("op"));
  t.deepEqual([dag.name, dag.args, dag.names], ["all", ["c", 2], ["first", undefined]]);
  const inst = def.bits("Inst");
  t.true(inst instanceof Bits);
  t.deepEqual(
    [0, 1, 2, 3].map((at) => inst.bit(at)),
    [{ field: "reg", index: 0 }, { field: "reg", index: 1 }, 1, 1],
  );
});

test("a typed getter says what is wrong, and where", (t) => {
  const def = evaluateText(TEXT).records.get("X_b");
  const message = (read) => t.throws(read, { instanceOf: DiagnosticError }).message.split("\n")[0];
  t.is(
    message(() => def.int("Numbr")),
    "test.td:12:22: error: 'X_b' has no field 'Numbr'; did you mean 'Number'?",
  );
  t.is(
    message(() => def.def("Unset")),
    "test.td:12:22: error: 'Unset' of 'X_b' must be a record, but it has no value",
  );
  t.is(
    message(() => def.string("Number")),
    "test.td:6:16: error: 'Number' of 'X_b' must be a string, but it is 1",
  );
});

test("a field's assignments come in order, each with its body", (t) => {
  const assignments = evaluateText(TEXT).records.get("X_a").assignments("Inst");
  t.deepEqual(
    assignments.map(({ span }) => spanText(span)),
    ["Inst", "Inst<1-0>", "Inst<3>", "Inst<2>"],
  );
  t.deepEqual(
    assignments.map(({ bits }) => bits),
    [undefined, [0, 1], [3], [2]],
  );
  t.is(new Set(assignments.map(({ body }) => body)).size, 3);
});

test("a lazy field fails only when it is read, and sees no later record", (t) => {
  const text = `class C<int n> { int ratio = !div(1, n); bit sees = !exists<C>("B"); } def A : C<0>; def B : C<1>;`;
  const result = evaluateText(text, { lazy: true });
  t.is(messagesOf(result), "");
  t.deepEqual(
    result.records.defs.map((def) => def.int("sees")),
    [0, 1],
  );
  t.throws(() => result.records.get("A").get("ratio"), {
    instanceOf: DiagnosticError,
    message: /1:30: error: division by zero/,
  });
});

test("a cache parses again only what has changed", (t) => {
  const files = {
    "main.td": 'include "a.td"\ninclude "b.td"',
    "a.td": "def A;",
    "b.td": "#ifdef M\ndef M;\n#endif\ndef B;",
  };
  const options = { cache: new ParseCache(), readFile: (path) => files[path] };
  const first = evaluate("main.td", options);
  files["a.td"] = "#define M\ndef Changed;";
  const second = evaluate("main.td", options);
  t.deepEqual(
    second.records.defs.map((def) => def.name),
    ["Changed", "M", "B"],
  );
  t.is(second.records.get("B").span.source, first.records.get("B").span.source);
  t.deepEqual(second.files, ["main.td", "a.td", "b.td"]);
});

test("a listener hears where each name is declared", (t) => {
  const heard = [];
  const reference = (span, symbol) => heard.push(`${symbol.kind} ${spanText(span)} ${symbol.span.start}`);
  evaluateText("class C<int n> { int f = n; } def A : C<1> { let f = 2; } defvar v = A.f;", {
    listener: { declaration() {}, reference },
  });
  t.deepEqual(heard, ["parameter n 12", "class C 6", "field f 21", "def A 34", "field f 21"]);
});
