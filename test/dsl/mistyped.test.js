// llvm-tblgen does not check the arguments of a multiclass's parent. The records here are its own.
import test from "ava";
import { evaluate, Source, showValue } from "tdgen";

function run(body, rest = "multiclass O : I<leaf>; defm A : O;") {
  const { records, diagnostics } = evaluate(
    new Source("a.td", `def leaf; class C<dag d>; multiclass I<dag d> { ${body} } ${rest}`),
  );
  return { def: records.defs.at(-1), severities: diagnostics.map(({ severity }) => severity) };
}

test("a parent's argument of the wrong type may go unused, be passed on, or stand in a dag", (t) => {
  for (const body of ["def _x;", "def _x : C<d>;"])
    t.like(run(body), { def: { name: "A_x" }, severities: ["warning"] });
  const { def, severities } = run("def _x { dag D = (d (leaf d:$a)); }");
  t.deepEqual([showValue(def.get("D")), severities], ["(leaf (leaf leaf:$a))", ["warning"]]);
});

test("it is an error in a field, in an operator and in a defm", (t) => {
  t.deepEqual(run("def _x { dag D = d; }").severities, ["warning", "error"]);
  t.deepEqual(run("def _x { int N = !size(d); }").severities, ["warning", "error"]);
  t.deepEqual(run("def _x;", "defm A : I<leaf>;").severities, ["error"]);
});
