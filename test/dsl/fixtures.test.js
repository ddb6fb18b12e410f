// Each file in pass/ must print the records beside it, and each in fail/ the messages beside it.
// test/reference/records.test.js holds pass/ to llvm-tblgen, except for the files named own-*.
import { readFileSync } from "node:fs";
import test from "ava";
import { evaluate } from "tdgen";
import { root } from "../support/cli.js";
import { matchesFile } from "../support/expected.js";
import { evaluateText, fixtures, messagesOf, printed } from "./support/evaluate.js";

const expectedOf = (path) => path.replace(/\.td$/, ".txt");

for (const path of fixtures("pass")) {
  test(path, (t) => {
    const result = evaluate(path);
    t.is(messagesOf(result), "");
    matchesFile(t, printed(result.records), expectedOf(path));
  });

  test(`${path} with a byte order mark, CRLF and no last newline`, (t) => {
    const saved = `\ufeff${readFileSync(path, "utf8").trimEnd().replaceAll("\n", "\r\n")}`;
    t.is(printed(evaluateText(saved).records), readFileSync(expectedOf(path), "utf8"));
  });

  test(`${path} evaluated lazily`, (t) => {
    t.is(printed(evaluate(path, { lazy: true }).records), readFileSync(expectedOf(path), "utf8"));
  });
}

for (const path of fixtures("fail")) {
  test(path, (t) => {
    matchesFile(t, messagesOf(evaluate(path)).replaceAll("test/dsl/", "").replaceAll(root, ""), expectedOf(path));
  });
}
