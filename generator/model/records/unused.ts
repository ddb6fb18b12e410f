// What a description states and the model never read. No list says which fields apply where: reading one is the proof.
import { basename } from "node:path";
import { type Def, type Records, type UnreadField, unreadFields } from "../../../dsl/index.ts";
import { type Diagnostic, error, type Span } from "../../../runtime/diagnostics/index.ts";
import { memoize } from "../../../runtime/memo.ts";
import { availabilityAmong } from "./features.ts";
import { allowedBy } from "./record-fields.ts";

const CODE = "unused-field";

/** These are read to learn whether a record is needed at all. */
const GATES = ["Predicates", "Formats", "Opcodes", "AllowedFindings"];

const ENCODED = ["Format", "Family", "Variant", "Row"];

/** Only the selection reads these, though a class for encodings declares them. */
const FOR_SELECTION = ["LiteralBits"];

const isOfPatterns = ({ source, start, end }: Span): boolean =>
  /^(patterns|semantics)/.test(basename(source.path)) || FOR_SELECTION.includes(source.text.slice(start, end));
const isAllowed = (def: Def): boolean => allowedBy(def).includes(CODE);

/** Call it once the model is read. If its selection is not, the fields of the classes for patterns and semantics are left out. */
export function findUnusedFields(records: Records, hasSelection: boolean): Diagnostic[] {
  const unread = unreadFields(records, (declaration) => hasSelection || !isOfPatterns(declaration));
  const processors = records.derivedFrom("Processor");
  const availability = availabilityAmong(processors);
  const everyProcessor = (1n << BigInt(processors.length)) - 1n;
  const isInUse = memoize((def: Def): boolean => {
    const read = def.fieldsRead;
    if (read.includes("Predicates") && (availability.of(def) & everyProcessor) === 0n) return false;
    return read.some((name) => !GATES.includes(name));
  });
  const found = new Map<string, Diagnostic>();
  for (const field of unread) {
    const { def, name, setAt = def.span } = field;
    // An assignment that many records share is reported for the first.
    const key = `${setAt.source.path}:${setAt.start}:${name}`;
    if (!found.has(key) && isInUse(def) && !isAllowed(def)) found.set(key, unused(field));
  }
  const unencoded = unencodedInstructions(records).map(withoutEncoding);
  return [...found.values(), ...unencoded].map((diagnostic) => ({ ...diagnostic, code: CODE }));
}

/** A variant that no family lists is a helper, and so is an instruction from which others copy. */
function unencodedInstructions(records: Records): Def[] {
  const encoded = new Set(records.derivedFrom("EncodingOf").map((def) => def.get("AliasOf")));
  const isEncoded = (def: Def): boolean => encoded.has(def) || ENCODED.some((name) => def.isA(name));
  return records.derivedFrom("Instruction").filter((def) => !isEncoded(def) && !def.reads?.byAccess && !isAllowed(def));
}

function subject(def: Def): string {
  return def.anonymous ? `this ${def.layout.parents[0].name}` : `'${def.name}'`;
}

function unused({ def, name, setAt }: UnreadField): Diagnostic {
  const message = `${name} has no effect on ${subject(def)}`;
  if (!setAt) return error(`${message}: remove the argument or parent that sets it`, def.span, ...def.origin);
  return error(`${message}: remove it`, setAt, { message: "the record is defined", span: def.span }, ...def.origin);
}

function withoutEncoding(def: Def): Diagnostic {
  const message = `${subject(def)} has no encoding: give it a Format, or name it in an EncodingOf`;
  return error(message, def.span, ...def.origin);
}
