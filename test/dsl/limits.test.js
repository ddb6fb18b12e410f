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
