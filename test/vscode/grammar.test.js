// The extension's highlighting, by the engine that VS Code uses.
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "ava";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: oniguruma,
  loadGrammar: () => JSON.parse(readFileSync("vscode/tablegen.tmLanguage.json", "utf8")),
}).loadGrammar("source.tablegen");

/** Each piece of the text that has a colour, after its innermost scope. */
function highlight(text) {
  let state = textmate.INITIAL;
  return text.split("\n").flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    return tokens
      .filter(({ scopes }) => scopes.length > 1)
      .map(
        (token) => `${token.scopes.at(-1).replace(".tablegen", "")} ${line.slice(token.startIndex, token.endIndex)}`,
      );
  });
}

test("the dash of a bit range is no sign, in either kind of brackets", (t) => {
  for (const range of ["<31-27>", "{31-27}"]) {
    t.deepEqual(highlight(`Inst${range} = -1;`), [
      "variable.other.property Inst",
      "constant.numeric 31",
      "keyword.operator.range -",
      "constant.numeric 27",
      "keyword.operator =",
      "constant.numeric -1",
    ]);
  }
});

test("a def has its name, its classes, its operators and its operands", (t) => {
  t.deepEqual(highlight('def 4x : Op<"a $b\\n", !add(0x1f, ?), (ins R:$b)>; // "'), [
    "storage.type def",
    "entity.name.function 4x",
    "entity.name.type Op",
    'string.quoted.double "',
    "string.quoted.double a ",
    "variable.parameter $b",
    "constant.character.escape \\n",
    'string.quoted.double "',
    "support.function !add",
    "constant.numeric 0x1f",
    "constant.language ?",
    "variable.parameter $b",
    'comment.line.double-slash // "',
  ]);
});

test("comments nest, code spans lines, and an open string ends with its line", (t) => {
  for (const before of ["/* /* */ def\n*/", '[{ " //\n}]', '"open\n'])
    t.deepEqual(
      highlight(`${before} int`).filter((piece) => !/^(comment|string)/.test(piece)),
      ["support.type int"],
    );
});

test("# is a directive only at the start of a line", (t) => {
  t.deepEqual(highlight("#ifdef A\nx #define"), ["keyword.control.directive #ifdef", "keyword.operator #"]);
});

test("no file of the prelude leaves a string or a comment open", (t) => {
  for (const name of readdirSync("targets/prelude").filter((each) => each.endsWith(".td")))
    t.is(highlight(`${readFileSync(`targets/prelude/${name}`, "utf8")}\nint`).at(-1), "support.type int", name);
});
