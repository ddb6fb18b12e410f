// Damages the fixtures at random. FUZZ_RUNS and FUZZ_SEED make a longer or another run.
import { readFileSync } from "node:fs";
import test from "ava";
import fc from "fast-check";
import { hasErrors, printJson } from "tdgen";
import { evaluateText, fixtures, messagesOf, printed } from "./support/evaluate.js";

const TOKEN = /\s+|"[^"\n]*"|[!$#]?\w+|./gs;
const files = [...fixtures("pass"), ...fixtures("fail")].map((path) => readFileSync(path, "utf8").match(TOKEN));
const words = [...new Set(files.flat())];
const kindOf = (word) => (/^\d/.test(word) ? "0" : /^\w/.test(word) ? "a" : word[0]);

/** A word of the same kind mostly keeps the syntax right, and so reaches the evaluator. */
function mutate(tokens, [action, place, choice]) {
  const at = place % tokens.length;
  const alike = (action < 5 ? tokens : words).filter((word) => kindOf(word) === kindOf(tokens[at]));
  if (action < 7) return tokens.with(at, alike[choice % alike.length] ?? "");
  if (action === 7) return tokens.with(at, "?");
  return action === 8 ? tokens.toSpliced(at, 1 + (choice % 4)) : tokens.toSpliced(at, 0, words[choice % words.length]);
}

const number = fc.noBias(fc.nat(99_999));
const mutants = fc
  .tuple(fc.constantFrom(...files), fc.array(fc.tuple(fc.nat(9), number, number), { minLength: 1, maxLength: 4 }))
  .map(([tokens, edits]) => edits.reduce(mutate, tokens).join(""));

test("a damaged file gives records, or errors with positions", (t) => {
  const property = fc.property(mutants, (text) => {
    const result = evaluateText(text);
    messagesOf(result);
    if (hasErrors(result.diagnostics)) return result.diagnostics.every(({ span }) => span && span.start <= text.length);
    return (
      printed(result.records).length > 0 &&
      JSON.parse(printed(result.records, printJson))["!tablegen_json_version"] === 1
    );
  });
  t.notThrows(() =>
    fc.assert(property, { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 1500) }),
  );
});
