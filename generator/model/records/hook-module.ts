// A description names a hook's module relative to the file that the name is written in.
import { existsSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Def } from "../../../dsl/index.ts";
import type { Span } from "../../../runtime/diagnostics/index.ts";
import { isInPrelude } from "../../package/package-files.ts";

/** A statement up to its body or its end. */
const HEAD = /(?:"(?:\\.|[^"\\])*"|\/\/.*|[^";{])*/y;

/** The `Module` of a hook's record, relative to the root .td file. One that is not beside its name may be beside the root. */
export function hookModule(def: Def): string {
  const module = def.string("Module");
  const root = dirname(def.rootPath);
  const folders = [...filesNaming(def, module).map((path) => dirname(path)), root];
  const paths = folders.map((folder) => resolve(folder, module));
  const found = paths.find((path) => [path, path.replace(/(\.js)?$/, ".ts")].some(existsSync)) ?? paths[0];
  return relative(root, found)
    .replaceAll(sep, "/")
    .replace(/^(?!\.\.\/)/, "./");
}

/** The file that holds the string. For a string that is computed, each that had a part in the record. */
function filesNaming(def: Def, module: string): string[] {
  const spans = [
    def.spanOf("Module"),
    def.span,
    ...def.classSpans.toReversed(),
    ...def.origin.flatMap(({ span }) => span ?? []),
  ].filter(({ source }) => !isInPrelude(source.path));
  const exact = spans.find((span) => headAt(span).includes(`"${module}"`));
  return (exact ? [exact] : spans).map(({ source }) => source.path);
}

function headAt({ source, start }: Span): string {
  HEAD.lastIndex = start;
  return HEAD.exec(source.text)?.[0] ?? "";
}
