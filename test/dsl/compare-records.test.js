// The comparison with llvm-tblgen must itself notice what differs.
import test from "ava";
import { compareRecords } from "./support/compare-records.js";
import { evaluateText, printed } from "./support/evaluate.js";

const CLASSES = "class C<int n> { int N = n; bits<2> B = n; } class D;";
const differences = (expected, actual) =>
  compareRecords(...[expected, actual].map((text) => printed(evaluateText(CLASSES + text).records)), [expected]).length;

test("numbers of anonymous records do not count, but their content does", (t) => {
  t.is(differences("defvar unused = C<3>; def A { C c = C<1>; }", "def A { C c = C<1>; }"), 0);
  t.not(differences("def A { C c = C<1>; }", "def A { C c = C<2>; }"), 0);
});

test("a changed bit, a missing record and a missing anonymous def all count", (t) => {
  t.is(differences("def A : C<1>;", "def A : C<1> { let B{1} = ?; }"), 1);
  t.is(differences("def A; def B;", "def A;"), 1);
  t.is(differences("def : D, C<1>; def : D, C<2>;", "def : D, C<2>;"), 1);
});
