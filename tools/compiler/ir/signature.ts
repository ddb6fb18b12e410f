// A function's heading and what it returns, with the registers that its calling convention gives them.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { Unit } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention, Passing } from "../patterns/tables.ts";
import { type Passed, type Piece, placeValues, receive, send } from "../select/convention.ts";
import { numericAttribute } from "./attributes.ts";
import type { IrType } from "./types.ts";
import type { ValueReader } from "./values.ts";

/** Linkage, visibility and the attributes of a result. Any other word before the type is a calling convention. */
const NOT_CONVENTIONS = new Set(
  `private internal available_externally linkonce linkonce_odr weak weak_odr external dso_local dso_preemptable default
  hidden protected dllimport dllexport zeroext signext noext inreg noalias nonnull noundef align dereferenceable
  dereferenceable_or_null nofpclass range`.split(/\s+/),
);
const IN_MEMORY = /^(byval|byref|sret|inalloca|preallocated|nest|swift\w+)$/;

interface Placed extends Passed {
  readonly span: Span;
}

interface Parameter extends Placed {
  readonly label: string;
}

export class Signature {
  /** As assembly spells it. */
  readonly name: string;
  readonly span: Span;
  readonly convention: Convention;
  private readonly values: ValueReader;
  private readonly patterns: Patterns;
  private readonly attributes: readonly string[];
  private readonly returned: IrType;
  private readonly parameters: readonly Parameter[];
  private readonly incoming: readonly (readonly Piece[])[];
  /** What stands between the parameters and the block. */
  private readonly trailer: Span;

  /** Reads from after `define` to the start of the block, and defines the parameters. */
  constructor(values: ValueReader, patterns: Patterns) {
    const { tokens, types, graph } = values;
    this.values = values;
    this.patterns = patterns;
    this.attributes = values.attributes();
    this.returned = types.read();
    this.span = tokens.span;
    if (tokens.text[0] !== "@") tokens.expected("the function's name");
    this.name = symbolOf(tokens.next().slice(1));
    const wanted = this.attributes.find((word) => word[0] !== '"' && !NOT_CONVENTIONS.has(word)) ?? "ccc";
    this.convention =
      patterns.processor.conventions.find(({ name }) => name === wanted) ??
      fail(`the calling convention '${wanted}' is not supported on ${patterns.name}`, this.span);
    this.parameters = readParameters(values);
    this.incoming = this.place(this.parameters, this.convention.arguments);
    this.parameters.forEach((parameter, index) => {
      graph.start = parameter.span.start;
      const node = receive(graph, parameter, this.incoming[index], patterns.table.banks);
      values.define(parameter.label, node, parameter.span);
    });
    const { source, start } = tokens.span;
    while (!tokens.at("{")) tokens.skip();
    this.trailer = { source, start, end: tokens.start };
    tokens.next();
  }

  /** Reads what follows `ret`, and adds to `roots` the nodes to leave in registers. */
  readReturned(roots: Node[]): { results: Unit[]; resultBanks: number[] } {
    const { values, returned, attributes } = this;
    const { span } = values.tokens;
    const type = values.types.read();
    if (type.value !== returned.value || type.size !== returned.size)
      fail("this is not the function's return type", span);
    if (type.element && type.value.bits === 0) fail("returning an array is not supported", span);
    const nodes = type.fields ? values.structure(type) : type.size === 0 ? [] : [values.read(type.value)];
    values.keep();
    const passed = nodes.map((node) => ({ type: node.type, attributes, span }));
    const outgoing = this.place(passed, this.convention.results);
    const resultBanks: number[] = [];
    outgoing.forEach((pieces, index) => {
      for (const part of send(values.graph, nodes[index], passed[index], pieces, this.patterns.table.banks)) {
        roots.push(part);
        resultBanks.push(pieces[0].bank);
      }
    });
    return { results: unitsOf(outgoing), resultBanks };
  }

  /** Once the block is read: the arguments' registers, moved up past those that the convention drops as unused. */
  usedArguments(): { units: Unit[]; dropped: string[] } {
    const { parameters, incoming, convention } = this;
    const dropped = this.unusedParameters();
    if (dropped.length === 0) return { units: unitsOf(incoming), dropped: [] };
    const units = unitsOf(incoming.filter((_, index) => !dropped.includes(parameters[index])));
    const taken = parameters.filter((parameter) => !dropped.includes(parameter));
    const closer = unitsOf(this.place(taken, convention.arguments));
    for (const [index, unit] of units.entries()) unit.register = closer[index].register;
    return { units, dropped: dropped.map(({ label }) => label) };
  }

  private unusedParameters(): Parameter[] {
    const { dropsUnused, keptByAttribute } = this.convention;
    if (dropsUnused === 0) return [];
    const droppable = this.parameters.filter(({ attributes }) => !attributes.includes("inreg")).slice(0, dropsUnused);
    const isKept = (index: number): boolean => ((numericAttribute(this.trailer, keptByAttribute) >> index) & 1) === 1;
    return droppable.filter(({ label }, index) => !this.values.isNeeded(label) && !isKept(index));
  }

  private place(passed: readonly Placed[], passings: readonly Passing[]): Piece[][] {
    return placeValues(passed, passings, this.patterns.table.banks).map((pieces, index) => {
      const { type, span } = passed[index];
      return pieces ?? fail(`'${this.convention.name}' has no registers for this ${type.name}`, span);
    });
  }
}

function symbolOf(name: string): string {
  return /^\d/.test(name) ? `__unnamed_${name}` : /^[\w.$]+$|^"/.test(name) ? name : `"${name}"`;
}

function readParameters(values: ValueReader): Parameter[] {
  const { tokens, types } = values;
  let unnamed = 0;
  tokens.expect("(");
  return tokens.list(")", () => {
    const { span } = tokens;
    const type = types.readValue().value;
    const attributes = values.attributes();
    if (attributes.some((word) => IN_MEMORY.test(word))) fail("arguments in memory are not supported", span);
    const label = tokens.text[0] === "%" ? tokens.next() : `%${unnamed}`;
    if (label === `%${unnamed}`) unnamed++;
    return { type, attributes, span, label };
  });
}

function unitsOf(values: readonly (readonly Piece[])[]): Unit[] {
  const all: Unit[] = [];
  for (const pieces of values) for (const { units } of pieces) all.push(...units);
  return all;
}
