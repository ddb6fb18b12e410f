import test from "ava";
import { QUICK } from "./support/absurd.js";
import { evaluateText, messagesOf } from "./support/evaluate.js";

for (const [name, [text, expected]] of Object.entries(QUICK)) {
  test(`${name} gets an error with a position`, (t) => {
    const result = evaluateText(text);
    t.regex(messagesOf(result), expected);
    t.truthy(result.diagnostics[0].span);
  });
}

test("recursion may go deeper than the stack", (t) => {
  const text = "class Sum<int n> { int v = !if(n, !add(n, Sum<!sub(n, 1)>.v), 0); } def A : Sum<30000>;";
  t.is(evaluateText(text).records.get("A").int("v"), (30_000 * 30_001) / 2);
});

test("a field may depend on a long chain of later ones", (t) => {
  const count = 20_000;
  const fields = Array.from({ length: count + 1 }, (_, at) => `int f${at} = 0;`);
  const lets = Array.from({ length: count }, (_, at) => `let f${at} = !add(f${at + 1}, 1);`);
  t.is(
    evaluateText(`def A { ${fields.join("")} ${lets.join("")} }`)
      .records.get("A")
      .int("f0"),
    count,
  );
});

test("a fold may build a long list", (t) => {
  const text = "def A { int n = !size(!foldl([]<int>, !range(300000), all, i, !if(!and(i, 1), all # [i], all))); }";
  t.is(evaluateText(text).records.get("A").int("n"), 150_000);
});

test("a long file is read in parts, whatever spans them", (t) => {
  const defs = (prefix) => Array.from({ length: 3000 }, (_, at) => `def ${prefix}${at} : C {}`).join("\n");
  const result = evaluateText(`class C { int x = 0; }
    let x = 1 in { ${defs("a")} let x = 2 in { ${defs("b")} } /* ${defs("hidden")} */ ${defs("c")} }
    if false then { ${defs("hidden")} }
    else { ${defs("d")} }`);
  t.is(messagesOf(result), "");
  const kinds = result.records.defs.map((def) => def.name[0] + def.int("x"));
  t.deepEqual(
    kinds,
    ["a1", "b2", "c1", "d0"].flatMap((kind) => Array(3000).fill(kind)),
  );
});
