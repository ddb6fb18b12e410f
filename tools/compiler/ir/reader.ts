// Reads a module of LLVM IR, a function at a time. Each thing in it is honoured, known to be harmless, or refused.
import type { Node } from "../../../runtime/match/node.ts";
import { Graph } from "../graph/graph.ts";
import type { Unit } from "../machine/code.ts";
import type { Body } from "../simplify/stages.ts";
import { readAttachment } from "./attributes.ts";
import { readInstruction } from "./instructions.ts";
import type { IrModule } from "./module.ts";
import { FunctionScope } from "./reading.ts";
import { FunctionSignature } from "./signature.ts";
import { readLinkage } from "./symbols.ts";
import { ValueReader } from "./values.ts";

export interface IrFunction {
  readonly signature: FunctionSignature;
  readonly results: readonly Unit[];
  /** The bank for each of the last roots. */
  readonly resultBanks: readonly number[];
  readonly body: Body;
}

export function* readFunctions(module: IrModule): Generator<IrFunction> {
  const { tokens, types, patterns } = module;
  while (!tokens.at("")) {
    if (!tokens.accept("define")) {
      module.readEntity();
      continue;
    }
    const linkage = readLinkage(tokens);
    if (linkage.kind === "available_externally") skipFunction(module);
    else {
      const values = new ValueReader(tokens, types, new Graph(patterns.commutative));
      yield readBody(module, values, new FunctionSignature(module, values, linkage));
    }
  }
}

/** Another module has its code. */
function skipFunction({ tokens }: IrModule): void {
  while (tokens.text[0] !== "@") tokens.skip();
  while (!tokens.at("{")) tokens.skip();
  tokens.skip();
}

function readBody(module: IrModule, values: ValueReader, signature: FunctionSignature): IrFunction {
  const { tokens, graph } = values;
  const roots = readBlock(new FunctionScope(module, values, signature.flushesDenormals));
  graph.start = tokens.start;
  tokens.expect("ret");
  const { results, resultBanks } = signature.readReturned(roots);
  readAttachments(module);
  while (tokens.accept("uselistorder")) {
    while (!tokens.accept(",")) tokens.skip();
    tokens.skip();
  }
  if (!tokens.accept("}")) tokens.fail("expected '}': a function must be a single block");
  return { signature, results, resultBanks, body: { graph, roots } };
}

/** Reads up to `ret`, and returns the effects. */
function readBlock(reading: FunctionScope): Node[] {
  const { values, module } = reading;
  const { tokens, graph } = values;
  if (tokens.isFollowedBy(":")) {
    tokens.next();
    tokens.next();
  }
  while (!tokens.at("ret")) {
    graph.start = tokens.start;
    const { span } = tokens;
    if (tokens.text.startsWith("#dbg_")) {
      tokens.next();
      tokens.skip();
      continue;
    }
    const name = tokens.text[0] === "%" ? tokens.next() : undefined;
    if (name) tokens.expect("=");
    const value = readInstruction(reading);
    if (name) values.define(name, value, span);
    readAttachments(module);
  }
  return reading.effects;
}

/** An instruction with optional operands has already taken the first comma. */
function readAttachments({ tokens, harmless }: IrModule): void {
  while (tokens.accept(",") || tokens.text[0] === "!") readAttachment(tokens, harmless);
}
