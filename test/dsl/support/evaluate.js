import { readdirSync } from "node:fs";
import { evaluate, formatDiagnostic, printRecords, Source } from "tdgen";

export const fixtures = (kind) =>
  readdirSync(`test/dsl/${kind}`)
    .filter((name) => name.endsWith(".td"))
    .map((name) => `test/dsl/${kind}/${name}`);

export const evaluateText = (text, options) => evaluate(new Source("test.td", text), options);
export const messagesOf = ({ diagnostics }) =>
  diagnostics.map((diagnostic) => `${formatDiagnostic(diagnostic)}\n`).join("");

export function printed(records, print = printRecords) {
  const chunks = [];
  print(records, (chunk) => chunks.push(chunk));
  return chunks.join("");
}
