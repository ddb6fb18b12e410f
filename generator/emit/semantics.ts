// The table of semantics to its generated module, which imports nothing but a type.
import type { SemanticsTable } from "../../tools/semantics/table.ts";
import { type Data, literal, propertyKey } from "./code.ts";

export function emitSemantics(
  table: SemanticsTable,
  common: { readonly header: string; readonly runtime: string },
): string {
  const runtime = common.runtime.replace(/(\/index\.[jt]s)?$/, (index) => `/emulator${index}`);
  const line = (text: string): string => `    ${text},\n`;
  // Each rule, function and instruction has lines of its own, so that an edit changes only those.
  const properties = (Object.entries(table) as [string, Data][]).map(([key, value]) => {
    if (typeof value !== "object" || key === "processors" || Object.keys(value).length === 0)
      return `  ${key}: ${literal(value)},\n`;
    // TypeScript gives up on an array literal whose items have over a thousand shapes.
    const [open, close] = key === "instructions" ? ['Array.of<SemanticsTable["instructions"][0]>(', ")"] : "[]";
    if (Array.isArray(value)) return `  ${key}: ${open}\n${value.map(literal).map(line).join("")}  ${close},\n`;
    const entries = Object.entries(value).map(([name, each]) => line(`${propertyKey(name)}: ${literal(each)}`));
    return `  ${key}: {\n${entries.join("")}  },\n`;
  });
  const head = `${common.header}\nimport type { SemanticsTable } from ${literal(runtime)};\n`;
  return `${head}\nconst semantics: SemanticsTable = {\n${properties.join("")}};\nexport default semantics;\n`;
}
