// Reads a module of LLVM IR, a function at a time. Whatever does not affect a function's code is skipped.
import { fail, type Source, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { Graph } from "../graph/graph.ts";
import type { Unit } from "../machine/code.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention } from "../patterns/tables.ts";
import type { Body } from "../simplify/stages.ts";
import { readInstruction } from "./instructions.ts";
import { Reading } from "./reading.ts";
import { Signature } from "./signature.ts";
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

export function* readFunctions(source: Source, patterns: Patterns): Generator<IrFunction> {
  const tokens = new Tokens(source);
  const types = new TypeReader(tokens, patterns.table.pointerBits);
  const names = new Set<string>();
  while (!tokens.at("")) {
    if (tokens.accept("define")) {
      const read = readFunction(new ValueReader(tokens, types, new Graph(patterns.commutative)), patterns);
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
  const { tokens, graph } = values;
  const signature = new Signature(values, patterns);
  const { name, span, convention } = signature;
  const roots = readBlock(values, patterns);
  graph.start = tokens.start;
  tokens.expect("ret");
  const { results, resultBanks } = signature.readReturned(roots);
  const { units, dropped } = signature.usedArguments();
  skipAttachments(tokens);
  if (!tokens.accept("}")) tokens.fail("expected '}': a function must be a single block");
  return { name, span, convention, arguments: units, dropped, results, resultBanks, body: { graph, roots } };
}

/** Reads up to `ret`, and returns the effects. */
function readBlock(values: ValueReader, { table: { operations } }: Patterns): Node[] {
  const { tokens, graph } = values;
  const reading = new Reading(values, operations);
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
  return reading.effects;
}

/** Metadata, and the attributes of a call. */
function skipAttachments(tokens: Tokens): void {
  while (isAttachment(tokens)) {
    if (tokens.at("!")) tokens.next();
    tokens.skip();
  }
}

function isAttachment({ text, startsLine }: Tokens): boolean {
  if (text[0] === "," || text[0] === "!" || text[0] === "#") return !text.startsWith("#dbg_");
  return !startsLine && /^(no\w+|readnone|readonly|convergent|willreturn|speculatable|memory|[([])$/.test(text);
}
