// Reads a JSON file against a schema, with every fault at its place in the text.

import type { ErrorObject, ValidateFunction } from "ajv";
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { utf16Fault } from "../../runtime/diagnostics/encoding.ts";
import {
  type Diagnostic,
  DiagnosticError,
  didYouMean,
  error,
  fail,
  type Source,
} from "../../runtime/diagnostics/index.ts";
import { alternatives, withArticle } from "../../runtime/diagnostics/wording.ts";

const MOST_FAULTS = 20;

export function parseJson<T>(source: Source, validate: ValidateFunction): T {
  const data = parse(source);
  if (validate(data)) return data as T;
  const tree = parseTree(source.text);
  throw new DiagnosticError(
    (validate.errors ?? []).slice(0, MOST_FAULTS).map((fault) => describe(source, tree, fault)),
  );
}

/** The span of the value at a path of keys. */
export function spanIn(source: Source, path: readonly (string | number)[], tree = parseTree(source.text)) {
  const node = tree && findNodeAtLocation(tree, [...path]);
  return { source, start: node?.offset ?? 0, end: node ? node.offset + node.length : 0 };
}

function parse(source: Source): unknown {
  const fault = utf16Fault(source.path, source.text);
  if (fault) fail(fault);
  try {
    return JSON.parse(source.text);
  } catch {
    const faults: ParseError[] = [];
    parseTree(source.text, faults, { disallowComments: true });
    const [{ error: code, offset, length }] = faults;
    const [before, after] = [source.text.slice(0, offset).trimEnd(), source.text.slice(offset)];
    if (before.endsWith(",") && /^[\]}]/.test(after))
      fail("JSON allows no comma after the last item", { source, start: before.length - 1, end: before.length });
    const span = { source, start: offset, end: offset + length };
    if (/^\/[/*]/.test(after)) fail("JSON allows no comments", span);
    const reason = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    return fail(`this is not valid JSON: ${reason.toLowerCase()}`, span);
  }
}

function describe(source: Source, tree: Node | undefined, fault: ErrorObject): Diagnostic {
  const path = fault.instancePath
    .split("/")
    .slice(1)
    .map((key) => (/^\d+$/.test(key) ? Number(key) : key));
  if (fault.keyword === "additionalProperties") {
    const key = String(fault.params.additionalProperty);
    const hint = didYouMean(key, Object.keys(fault.parentSchema?.properties ?? {}));
    return error(`unknown key ${JSON.stringify(key)}${hint}`, spanIn(source, [...path, key], tree));
  }
  return error(`${path.join(".") || "the file"} ${demandOf(fault)}`, spanIn(source, path, tree));
}

function demandOf({ keyword, schema, params, message }: ErrorObject): string | undefined {
  const choices = [schema].flat();
  switch (keyword) {
    case "const":
    case "enum":
      return `must be ${alternatives(choices.map((value) => JSON.stringify(value)))}`;
    case "type":
      return `must be ${alternatives(choices.map((type) => (type === "null" ? type : withArticle(String(type)))))}`;
    case "required":
      return `needs the key ${JSON.stringify(params.missingProperty)}`;
    default:
      return (keyword === "pattern" && schema === ".") || (keyword === "minItems" && schema === 1)
        ? "must not be empty"
        : message;
  }
}
