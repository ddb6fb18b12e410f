// Adding a parent to a shape. Merged layouts and shapes are cached, so a list of parents is merged only once.
import type { Span } from "../../runtime/diagnostics/index.ts";
import { convertForField } from "../values/convert.ts";
import { isConvertible } from "../values/types.ts";
import { Fault } from "./fault.ts";
import { type Cell, type Class, type Field, Layout, Pending, Shape } from "./shape.ts";

/** A field that is declared again keeps its first type, to which the new value must convert. `?` always does. */
export function checkRedeclaration(first: Field, again: Field, value: Cell, span: Span): void {
  if (value === undefined || isConvertible(again.type, first.type)) return;
  const message = `'${first.name}' is declared as ${again.type}, but it already has the type ${first.type}`;
  throw new Fault(message, span).note(`'${first.name}' is first declared`, first.span);
}

function mergeLayouts(base: Layout, parent: Class, span: Span): Layout {
  if (base.ancestors.has(parent.name)) throw new Fault(`'${parent.name}' is inherited already`, span);
  const inherited = parent.shape.layout;
  const layout = new Layout(base);
  for (const [slot, field] of inherited.fields.entries()) {
    const first = layout.field(field.name);
    if (first) checkRedeclaration(first, field, parent.shape.cells[slot], span);
    else layout.add(field);
  }
  // Where two parents share an ancestor, the later one sets all its fields, so its arguments are the ones to keep.
  for (const [name, application] of inherited.ancestors) layout.ancestors.set(name, application);
  for (const application of parent.applications) {
    const { name } = application.target;
    layout.ancestors.set(name, inherited.ancestors.get(name) ?? application);
  }
  layout.ancestors.set(parent.name, undefined);
  layout.parents.push(parent);
  layout.damaged ||= inherited.damaged;
  return layout;
}

/** A new shape in which the parent's values override those of `base`. */
export function inherit(base: Shape, parent: Class, span: Span): Shape {
  let layout = base.layout.extensions.get(parent.shape);
  if (!layout) {
    layout = mergeLayouts(base.layout, parent, span);
    base.layout.extensions.set(parent.shape, layout);
  }
  const { fields, slots } = layout;
  const inherited = parent.shape;
  const cells: Cell[] = base.cells.slice();
  inherited.layout.fields.forEach((field, at) => {
    const slot = slots.get(field.name) as number;
    const { type } = fields[slot];
    const cell = inherited.cells[at];
    cells[slot] = type === field.type || cell instanceof Pending ? cell : convertForField(cell, type, span);
  });
  return new Shape(layout, cells, inherited.checks.length ? [...base.checks, ...inherited.checks] : base.checks);
}

/** As `inherit`, for a base that will not change. The result is shared, and must not change either. */
export function inheritShared(base: Shape, parent: Class, span: Span): Shape {
  base.extensions ??= new Map();
  let shape = base.extensions.get(parent.shape);
  if (!shape) {
    shape = inherit(base, parent, span);
    base.extensions.set(parent.shape, shape);
  }
  return shape;
}
