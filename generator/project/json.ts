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
    const reason = printParseErrorCode(code)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    return fail(`this is not valid JSON: ${reason}`, { source, start: offset, end: offset + length });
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
  const demand = fault.keyword === "const" ? `must be ${JSON.stringify(fault.schema)}` : fault.message;
  return error(`${path.join(".") || "the file"} ${demand}`, spanIn(source, path, tree));
}
