// Each description in fail/ must be refused with exactly the text beside it.
import { readdirSync } from "node:fs";
import test from "ava";
import { DiagnosticError, loadTarget } from "tdgen";
import { root } from "../support/cli.js";
import { matchesFile } from "../support/expected.js";

const folder = "test/generator/fail";
for (const file of readdirSync(folder).filter((name) => name.endsWith(".td"))) {
  test(file, (t) => {
    const { message } = t.throws(() => loadTarget(`${folder}/${file}`), { instanceOf: DiagnosticError });
    const text = message.replaceAll(`${folder}/`, "").replaceAll(root, "");
    matchesFile(t, `${text}\n`, `${folder}/${file.replace(/\.td$/, ".txt")}`);
  });
}
