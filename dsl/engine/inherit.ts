// Adding a parent to a prototype. Merged layouts and prototypes are cached, so a list of parents is merged only once.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import { spend } from "./budget.ts";
import { convertForField } from "./convert.ts";
import { EvaluationFault } from "./fault.ts";
import { type RecordField, RecordLayout } from "./layout.ts";
import { type Class, type FieldCell, Pending, Prototype } from "./prototype.ts";
import { isConvertible } from "./types.ts";

/** A field that is declared again keeps its first type, to which the new value must convert. `?` always does. */
export function checkRedeclaration(first: RecordField, again: RecordField, value: FieldCell, span: Span): void {
  if (value === undefined || isConvertible(again.type, first.type)) return;
  const message = `'${first.name}' is declared as ${again.type}, but it already has the type ${first.type}`;
  throw new EvaluationFault(message, span).note(`'${first.name}' is first declared`, first.span);
}

function mergeLayouts(base: RecordLayout, parent: Class, span: Span): RecordLayout {
  if (base.ancestors.has(parent.key)) throw new EvaluationFault(`'${parent.name}' is inherited already`, span);
  const inherited = parent.prototype.layout;
  const lineageLength = base.lineageLength + inherited.lineageLength + 1;
  if (lineageLength > LIMITS.ancestors)
    throw new EvaluationFault(`this makes more than ${LIMITS.ancestors} ancestors`, span);
  spend(4 * lineageLength, span);

  // Where two parents share an ancestor, the later one sets all its fields, so its arguments are the ones to keep.
  const ancestors: RecordLayout["ancestors"] = new Map();
  for (const layout of [base, inherited]) {
    layout.ancestors.forEach((application, name) => void ancestors.set(name, application));
  }
  for (const application of parent.applications) {
    const { key } = application.target;
    ancestors.set(key, inherited.ancestors.get(key) ?? application);
  }
  ancestors.set(parent.key, undefined);

  const isFirst = base.fields.length === 0;
  const layout = new RecordLayout(isFirst ? inherited : base, [...base.parents, parent], ancestors, lineageLength);
  layout.damaged = base.damaged || inherited.damaged;
  for (let slot = 0; !isFirst && slot < inherited.fields.length; slot++) {
    const field = inherited.fields[slot];
    const first = layout.keyed(field.key);
    if (first) checkRedeclaration(first, field, parent.prototype.cells[slot], span);
    else layout.add(field);
  }
  return layout;
}

function mergeCells(base: Prototype, inherited: Prototype, { fields, slots }: RecordLayout, span: Span): FieldCell[] {
  if (base.cells.length === 0) return inherited.cells;
  const cells = base.copyCells();
  inherited.layout.fields.forEach((field, at) => {
    const slot = slots.get(field.key) as number;
    const { type } = fields[slot];
    const cell = inherited.cells[at];
    cells[slot] = type === field.type || cell instanceof Pending ? cell : convertForField(cell, type, span);
  });
  return cells;
}

/** The prototype in which the parent's values override those of `base`. It is shared: copy it to change or seal it. */
export function inherit(base: Prototype, parent: Class, span: Span): Prototype {
  return base.extensions?.get(parent.prototype) ?? base.remember(parent.prototype, merge(base, parent, span));
}

function merge(base: Prototype, parent: Class, span: Span): Prototype {
  const inherited = parent.prototype;
  base.layout.extensions ??= new Map();
  const layout = base.layout.extensions.get(inherited) ?? mergeLayouts(base.layout, parent, span);
  base.layout.extensions.set(inherited, layout);
  spend(layout.fields.length, span);
  const checks = inherited.checks.length ? [...base.checks, ...inherited.checks] : base.checks;
  return new Prototype(layout, mergeCells(base, inherited, layout, span), checks);
}
