// Reads a module of LLVM IR, a function at a time. Whatever does not affect a function's code is skipped.
import { fail, type Source, type Span } from "../diagnostics/index.ts";
import { Graph } from "../isel/graph/graph.ts";
import type { Node } from "../isel/graph/node.ts";
import type { Unit } from "../isel/machine/code.ts";
import type { Patterns } from "../isel/patterns.ts";
import { type Passed, type Piece, placeValues, receive, send } from "../isel/select/convention.ts";
import type { Body } from "../isel/simplify/stages.ts";
import type { Convention, Passing } from "../isel/tables.ts";
import { numericAttribute } from "./attributes.ts";
import { findIntrinsic } from "./calls.ts";
import { type Reading, readInstruction } from "./instructions.ts";
import { Tokens } from "./tokens.ts";
import { TypeReader } from "./types.ts";
import { ValueReader } from "./values.ts";

export interface IrFunction {
  /** As assembly spells it. */
  readonly name: string;
  readonly span: Span;
  readonly convention: Convention;
  readonly arguments: readonly Unit[];
  /** The arguments that the convention gives no register, as they are not used. */
  readonly dropped: readonly string[];
  readonly results: readonly Unit[];
  /** The bank for each of the last roots. */
  readonly resultBanks: readonly number[];
  readonly body: Body;
}

const SKIPPED = /^(declare|attributes|target|source_filename|module|uselistorder\w*|[@!$^].*)$/;
const CONVENTION = /cc\d*$|^(amdgpu|ptx|spir|x86|arm|aarch64)_/;
const IN_MEMORY = /^(byval|byref|sret|inalloca|preallocated|nest|swift\w+)$/;

export function* readFunctions(source: Source, patterns: Patterns): Generator<IrFunction> {
  const tokens = new Tokens(source);
  const types = new TypeReader(tokens, patterns.table.pointerBits);
  const names = new Set<string>();
  while (!tokens.at("")) {
    if (tokens.accept("define")) {
      const read = readFunction(new ValueReader(tokens, types, new Graph(patterns.table.operations)), patterns);
      if (names.has(read.name)) fail(`${read.name} is defined twice`, read.span);
      names.add(read.name);
      yield read;
    } else if (tokens.text[0] === "%") {
      const name = tokens.next();
      tokens.expect("=");
      tokens.expect("type");
      if (!tokens.accept("opaque")) types.define(name, types.read());
    } else if (SKIPPED.test(tokens.text)) tokens.skipLine();
    else tokens.expected("a definition or a declaration");
  }
}

function readFunction(values: ValueReader, patterns: Patterns): IrFunction {
  const { tokens, types, graph } = values;
  const { banks } = patterns.table;
  const attributes = values.attributes();
  const returned = types.read();
  const { span } = tokens;
  if (tokens.text[0] !== "@") tokens.expected("the function's name");
  const name = tokens.next().slice(1);
  const conventionName = attributes.find((word) => CONVENTION.test(word)) ?? "ccc";
  const convention =
    patterns.processor.conventions.find((each) => each.name === conventionName) ??
    fail(`the calling convention '${conventionName}' is not supported on ${patterns.name}`, span);
  const place = (passed: readonly (Passed & { span: Span })[], passings: readonly Passing[]): Piece[][] =>
    placeValues(passed, passings, banks).map(
      (pieces, index) =>
        pieces ?? fail(`'${conventionName}' has no registers for this ${passed[index].type.name}`, passed[index].span),
    );

  tokens.expect("(");
  let unnamed = 0;
  const parameters = tokens.list(")", () => {
    const { span } = tokens;
    const parameter = { type: types.readValue().value, attributes: values.attributes(), span };
    if (parameter.attributes.some((word) => IN_MEMORY.test(word))) fail("arguments in memory are not supported", span);
    const label = tokens.text[0] === "%" ? tokens.next() : `%${unnamed}`;
    if (label === `%${unnamed}`) unnamed++;
    return { ...parameter, label };
  });
  const incoming = place(parameters, convention.arguments);
  parameters.forEach((parameter, index) => {
    graph.start = parameter.span.start;
    values.define(parameter.label, receive(graph, parameter, incoming[index], banks), parameter.span);
  });
  const { start: afterParameters } = tokens;
  while (!tokens.at("{")) tokens.skip();
  const kept = numericAttribute(span.source, afterParameters, tokens.start, convention.keptByAttribute);
  tokens.next();

  const roots = readBlock(values, patterns);
  graph.start = tokens.start;
  tokens.expect("ret");
  const { span: returnSpan } = tokens;
  const type = types.read();
  if (type.value !== returned.value || type.size !== returned.size)
    fail("this is not the function's return type", returnSpan);
  if (type.element && type.value.bits === 0) fail("returning an array is not supported", returnSpan);
  const nodes = type.fields ? values.structure(type) : type.size === 0 ? [] : [values.read(type.value)];
  values.keep();
  const droppable = parameters
    .filter(({ attributes }) => !attributes.includes("inreg"))
    .slice(0, convention.dropsUnused);
  const live = droppable.length > 0 ? values.liveNames() : undefined;
  const dropped = droppable.filter(({ label }, index) => !live?.has(label) && ((kept >> index) & 1) === 0);
  const taken = parameters.filter((parameter) => !dropped.includes(parameter));
  const units = taken.flatMap((parameter) => incoming[parameters.indexOf(parameter)].flatMap((piece) => piece.units));
  if (dropped.length > 0) {
    const closer = place(taken, convention.arguments).flatMap((pieces) => pieces.flatMap((piece) => piece.units));
    for (const [index, unit] of units.entries()) unit.register = closer[index].register;
  }
  const passed = nodes.map((node) => ({ type: node.type, attributes, span: returnSpan }));
  const outgoing = place(passed, convention.results);
  const sent = nodes.map((node, index) => send(graph, node, passed[index], outgoing[index], banks));
  skipAttachments(tokens);
  if (!tokens.accept("}")) tokens.fail("expected '}': a function must be a single block");
  return {
    name: /^\d/.test(name) ? `__unnamed_${name}` : /^[\w.$]+$|^"/.test(name) ? name : `"${name}"`,
    span,
    convention,
    arguments: units,
    dropped: dropped.map(({ label }) => label),
    results: outgoing.flat().flatMap(({ units }) => units),
    resultBanks: sent.flatMap((parts, index) => parts.map(() => outgoing[index][0].bank)),
    body: { graph, roots: [...roots, ...sent.flat()] },
  };
}

/** Reads up to `ret`, and returns the effects. */
function readBlock(values: ValueReader, { table: { operations } }: Patterns): Node[] {
  const { tokens, graph } = values;
  const effects: Node[] = [];
  const { text } = tokens.span.source;
  const end = /^\s*ret\b/gm;
  end.lastIndex = tokens.start;
  const block = text.slice(tokens.start, end.exec(text)?.index);
  const calls = Array.from(block.matchAll(/@(llvm\.[\w.]+)/g), ([, name]) => findIntrinsic(operations, name) ?? "");
  const reading: Reading = {
    values,
    operations,
    writesMemory: /\bstore\s/.test(block) || calls.some((op) => operations[op]?.hasEffects),
    pin(op, type, args) {
      const node = graph.unique(op, type, args);
      node.pinned = true;
      effects.push(node);
      values.keep();
      return node;
    },
  };
  if (tokens.isFollowedBy(":")) {
    tokens.next();
    tokens.next();
  }
  while (!tokens.at("ret")) {
    graph.start = tokens.start;
    const { span } = tokens;
    if (tokens.text.startsWith("#dbg_")) {
      tokens.skipLine();
      continue;
    }
    const name = tokens.text[0] === "%" ? tokens.next() : undefined;
    if (name) tokens.expect("=");
    const value = readInstruction(reading);
    if (name) values.define(name, value, span);
    skipAttachments(tokens);
  }
  return effects;
}

/** Metadata, and the attributes of a call. */
function skipAttachments(tokens: Tokens): void {
  while (/^[,!#]/.test(tokens.text) ? !tokens.text.startsWith("#dbg_") : isCallAttribute(tokens)) {
    if (tokens.at("!")) tokens.next();
    tokens.skip();
  }
}

function isCallAttribute({ text, startsLine }: Tokens): boolean {
  return !startsLine && /^(no\w+|readnone|readonly|convergent|willreturn|speculatable|memory|[([])$/.test(text);
}
