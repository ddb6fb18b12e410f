// What a name stands for: a variable, a field, a record, a class or a type.

import { convert } from "../engine/convert.ts";
import { Def } from "../engine/def.ts";
import { ECHO, EvaluationFault } from "../engine/fault.ts";
import { readOwn } from "../engine/fields.ts";
import { isInstance } from "../engine/history.ts";
import { RecordField } from "../engine/layout.ts";
import type { Class } from "../engine/prototype.ts";
import { showBriefly } from "../engine/show.ts";
import { BIT, bitsType, DAG, INT, STRING, type Type } from "../engine/types.ts";
import { Unresolved } from "../engine/value.ts";
import { LIMITS } from "../limits.ts";
import type { FieldAccess, Name, TypeNode } from "../syntax/ast.ts";
import type { Evaluator } from "./context.ts";
import { constant, derived, describe, dynamic, type Expr, POISON, runOf } from "./expr.ts";
import type { BoundVariable, LexicalScope } from "./scope.ts";

/** The innermost variable or field of a name. A field hides a parameter, but not the variable of a foreach. */
export function findLocal(name: string, innermost: LexicalScope): BoundVariable | RecordField | undefined {
  let field: RecordField | undefined;
  for (let scope: LexicalScope | undefined = innermost; scope; scope = scope.parent) {
    field ??= scope.record?.prototype.layout.field(name);
    const variable = scope.variables?.get(name);
    if (variable) return field && variable.role !== "iterator" && !scope.context.givesWay(field) ? field : variable;
  }
  return field;
}

function ownField(field: RecordField, name: Name): Expr {
  const { type } = field;
  let slot = 0;
  return dynamic(type, ({ self }) => {
    const { fields, slots } = self.layout;
    if (fields[slot] === field) return readOwn(self, slot);
    slot = slots.get(field.key) as number;
    return fields[slot].type === type ? readOwn(self, slot) : convert(readOwn(self, slot), type, name);
  });
}

function* namesInScope(innermost: LexicalScope): Iterable<string> {
  for (let scope: LexicalScope | undefined = innermost; scope; scope = scope.parent) {
    yield* scope.variables?.keys() ?? [];
    yield* scope.record?.prototype.layout.fieldNames ?? [];
  }
  yield* innermost.context.globals.keys();
  for (const def of innermost.context.records.defs) yield def.name;
}

/** A client's record or global variable hides a field that gives way. */
function visibleLocal(name: Name, scope: LexicalScope): BoundVariable | RecordField | undefined {
  const { context } = scope;
  const local = findLocal(name.text, scope);
  if (!(local instanceof RecordField && context.givesWay(local) && context.records.provenance.isClient(name)))
    return local;
  return context.globals.has(name.text) || context.records.clientDef(name.text) ? undefined : local;
}

function findDef(name: Name, { records, globals }: Evaluator): Def | undefined {
  const { text } = name;
  if (records.provenance.isLibrary(name)) return records.libraryDef(text);
  return records.clientDef(text) ?? (globals.has(text) ? undefined : records.libraryDef(text));
}

/** With `asText`, a name that is not local stands for its own spelling. */
export function compileName(name: Name, scope: LexicalScope, asText: boolean): Expr {
  const { context } = scope;
  const { text } = name;
  const local = visibleLocal(name, scope);
  const def = local || asText ? undefined : findDef(name, context);
  if (def) {
    if (context.listener) context.referred(name, "def", def.span);
    return { type: def.layout.type, slot: def };
  }
  const found = local ?? (asText ? undefined : context.globals.get(text));
  if (found instanceof RecordField) {
    context.referred(name, "field", found.span, found.type);
    context.oldestRead = 0;
    return ownField(found, name);
  }
  if (found) {
    context.referred(name, found.role === "parameter" ? "parameter" : "variable", found.span, found.expr.type);
    if (found.expr === POISON) throw ECHO;
    return scope.read(found);
  }

  let outer: LexicalScope | undefined = scope;
  while (outer && !outer.record) outer = outer.parent;
  const record = outer?.record;
  if (text === "NAME" && record?.isClass) {
    context.oldestRead = 0;
    return dynamic(STRING, ({ self }) =>
      isInstance(self.site) ? new Unresolved(`${self.layout.type}:NAME`) : self.name,
    );
  }
  if (asText) return constant(STRING, text);
  if (record?.name?.text === text) {
    context.referred(name, "def", record.name);
    context.oldestRead = 0;
    return dynamic(record.prototype.layout.type, (environment) => environment.self);
  }
  if (record?.prototype.layout.damaged) throw ECHO;
  if (context.records.classAt(text, name)) {
    throw new EvaluationFault(`'${text}' is a class and not a value; '${text}<…>' makes a record of it`, name);
  }
  throw context.unknown("name", name, namesInScope(scope));
}

export function compileAccess(node: FieldAccess, subject: Expr, context: Evaluator): Expr {
  const { text } = node.field;
  const layouts =
    subject.slot instanceof Def ? [subject.slot.layout] : subject.type.classes.map((c) => c.prototype.layout);
  const field = layouts.find((layout) => layout.field(text))?.field(text);
  if (!field) {
    if (subject.type.kind !== "record")
      throw new EvaluationFault(`only a record has fields, but ${describe(subject, node.subject)}`, node.field);
    if (layouts.some((layout) => layout.damaged)) throw ECHO;
    const fault = context.unknown(
      "field",
      node.field,
      layouts.flatMap((layout) => layout.fieldNames),
    );
    throw fault === ECHO ? fault : fault.note(describe(subject, node.subject));
  }
  context.referred(node.field, "field", field.span, field.type);
  const run = runOf(subject);
  let slot = 0;
  return derived(field.type, [subject], (environment) => {
    const def = run(environment);
    if (!(def instanceof Def)) return new Unresolved(`${showBriefly(def)}.${text}`);
    if (def.layout.fields[slot] !== field) {
      const found = def.layout.slots.get(field.key);
      if (found === undefined) throw new EvaluationFault(`'${def.name}' has no field '${text}'`, node.field);
      slot = found;
    }
    if (def.reads) {
      def.reads.add(slot);
      def.reads.byAccess = true;
    }
    return def.raw(slot);
  });
}

export function findClass(name: Name, context: Evaluator): Class {
  const { records } = context;
  const found = records.classAt(name.text, name);
  if (found) {
    context.referred(name, "class", found.span);
    return found;
  }
  if (context.multiclasses.has(name.text)) {
    throw new EvaluationFault(`'${name.text}' is a multiclass and not a class; 'defm' expands a multiclass`, name);
  }
  throw context.unknown("class", name, records.classNames);
}

const PRIMITIVES = { bit: BIT, int: INT, string: STRING, code: STRING, dag: DAG };

export function compileType(node: TypeNode, context: Evaluator): Type {
  switch (node.kind) {
    case "primitive":
      return PRIMITIVES[node.text];
    case "list":
      return compileType(node.element, context).list;
    case "bits": {
      const width = Number(node.width.text);
      if (width >= 0 && width <= LIMITS.bitsWidth) return bitsType(width);
      throw new EvaluationFault(`a width must be from 0 to ${LIMITS.bitsWidth}`, node.width);
    }
    case "name": {
      const alias = context.aliases.get(node.text);
      if (alias) context.referred(node, "type", alias.span, alias.type);
      return alias?.type ?? findClass(node, context).type;
    }
  }
}
