// Reads a module of LLVM IR, a function at a time. Each thing in it is honoured, known to be harmless, or refused.
import { type Diagnostic, DiagnosticError } from "../../../runtime/diagnostics/index.ts";
import type { FunctionEntry } from "../abi/entry.ts";
import { Graph } from "../graph/graph.ts";
import { SsaFunction } from "../ssa/function.ts";
import { orderBlocks } from "../ssa/order.ts";
import { BodyReader } from "./body.ts";
import type { IrModule } from "./module.ts";
import { outlineFunction } from "./outline.ts";
import { FunctionScope, lineFrom } from "./reading.ts";
import { FunctionSignature } from "./signature.ts";
import { readLinkage } from "./symbols.ts";
import { ValueReader } from "./values.ts";

const MOST_FAULTS = 100;
/** A function with a fault may have unbalanced brackets. It ends at a brace in the first column, or at the next function. */
const FUNCTION_END = /^\}|^[ \t]*(?=define\s)/gm;

/** Gives what `compile` makes of each function. After a fault it goes on, and in the end throws all that it found. */
export function* readFunctions<T>(
  module: IrModule,
  compile: (ssa: SsaFunction, entry: FunctionEntry) => T,
): Generator<T> {
  const { tokens, patterns } = module;
  const { source } = tokens.span;
  const faults: Diagnostic[] = [];
  for (let count = 0; !tokens.at("") && faults.length < MOST_FAULTS; ) {
    const { start, text } = tokens;
    const graph = text === "define" ? new Graph(patterns.commutative, patterns.divergence) : undefined;
    try {
      if (graph === undefined) module.readEntity();
      else {
        const read = readFunction(new ValueReader(module, graph), `.LBB${count++}_`);
        if (read) yield compile(...read);
      }
    } catch (failure) {
      if (!(failure instanceof DiagnosticError)) throw failure;
      // The passes do not know the input, so a fault of theirs is at the node that they were at.
      const span = lineFrom({ source, start: graph?.start || start });
      // Functions may share a fault, as they do a group of attributes.
      for (const each of failure.diagnostics)
        if (!faults.some((known) => known.message === each.message && known.span?.start === each.span?.start))
          faults.push(each.span ? each : { ...each, span });
      FUNCTION_END.lastIndex = start + 1;
      if (!graph || !FUNCTION_END.test(source.text)) break;
      tokens.moveTo(FUNCTION_END.lastIndex);
    }
  }
  if (faults.length > 0) throw new DiagnosticError(faults);
}

function readFunction(values: ValueReader, labelPrefix: string): [SsaFunction, FunctionEntry] | undefined {
  const { module, tokens, graph } = values;
  tokens.expect("define");
  const linkage = readLinkage(tokens, /^(appending|common|extern_weak)$/);
  if (linkage.kind === "available_externally") {
    // Another module has its code.
    while (tokens.text[0] !== "@") tokens.skip();
    module.declare(tokens.text, tokens.span, linkage);
    while (!tokens.at("{")) tokens.skip();
    tokens.skip();
    return undefined;
  }
  const signature = new FunctionSignature(values, linkage, labelPrefix);
  const outline = outlineFunction(tokens.span.source, tokens.start, signature.firstLabel);
  const ssa = new SsaFunction(signature.facts, graph);
  ssa.blocks = orderBlocks(outline.blocks);
  graph.home = ssa.blocks[0];
  signature.enter(ssa, values);
  new BodyReader(new FunctionScope(values, signature, ssa), outline).read();
  return [ssa, signature.entry];
}
