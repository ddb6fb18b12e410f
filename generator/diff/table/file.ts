// An encoder table as a file.
import { fail, type Source } from "../../../runtime/diagnostics/index.ts";
import validate from "../../../schemas/table.schema.json?validator";
import { parseJson, spanIn } from "../../project/json.ts";
import { link } from "./linked.ts";
import { type EncoderTable, TABLE_VERSION } from "./types.ts";

/** JSON with a line for each entry, so that version control shows which instructions an edit touched. */
export function formatTable(table: EncoderTable): string {
  const members = Object.entries(table).map(([key, value]) => {
    const entries = Array.isArray(value) ? value.map((entry) => `\n    ${JSON.stringify(entry)}`) : [];
    return `  "${key}": ${entries.length > 0 ? `[${entries.join(",")}\n  ]` : JSON.stringify(value)}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}

export function parseTable(source: Source): EncoderTable {
  // A later version may differ anywhere, and that is all that there is to say about it.
  const version = /^\s*\{\s*"version"\s*:\s*(\d+)/.exec(source.text)?.[1];
  if (Number(version) > TABLE_VERSION) {
    fail(
      `this table has version ${version}, and this tdgen reads only up to ${TABLE_VERSION}`,
      spanIn(source, ["version"]),
    );
  }
  const table = parseJson<EncoderTable>(source, validate);
  link(table, (message, ...path) => fail(message, spanIn(source, path)));
  return table;
}
