// `tdgen/visa/lower`: lowers a .visaasm or .isa file to G4, an instruction at a time.
import { bytecode, Output, type Sink, toUtf8 } from "tdgen/runtime";
import type { Patterns, SelectionHooks, Selector, TranslateOptions } from "tdgen/runtime/isel";
import type { VisaContainer } from "../container/container.js";
import { Expander, STAGE } from "./expand.js";
import type { G4Routine } from "./g4.js";
import { LoweringContext, treeOf } from "./operands.js";
import { name, printStatement } from "./print.js";

export type * from "./g4.js";

type VisaCodec = bytecode.ByteCodec<VisaContainer>;

/** Throws a `DiagnosticError` for faults in the file, and for each kind of instruction that has no rule. */
export function lower(
  codec: VisaCodec,
  { patterns }: Selector,
  file: string | Uint8Array,
  options: TranslateOptions = {},
): G4Routine[] {
  return lowerEach(codec, patterns, toUtf8(file), options);
}

/** `grown` is called whenever a routine starts or gains code. */
function lowerEach(
  codec: VisaCodec,
  patterns: Patterns,
  file: Uint8Array,
  { path = "<input>", keepUnmatched = false }: TranslateOptions,
  grown?: (routine: G4Routine) => void,
): G4Routine[] {
  const routines: G4Routine[] = [];
  const withRules = new Set(Object.keys(patterns.table.matchers[STAGE] ?? {}));
  const reported = new Set<string>();
  let [functions, source] = [0, 0];
  let routine: G4Routine;
  let context: LoweringContext;
  let expander: Expander;

  function unmatched(node: bytecode.RecordValue): string | undefined {
    if (keepUnmatched) {
      routine.code.push({ kind: "unmatched", source, text: bytecode.textOf(node.record, node) });
      return undefined;
    }
    const mnemonic = node.record.mnemonic.replace(/\.$/, "");
    if (reported.has(mnemonic)) return undefined;
    reported.add(mnemonic);
    const which = withRules.has(node.record.name) ? " of this type" : "";
    return `no rule lowers '${mnemonic}'${which}; --keep-unmatched passes it through`;
  }

  codec.container.visit(file, path, {
    begin(declared) {
      routine = { name: declared.name, isKernel: declared.isKernel, code: [], properties: {} };
      context = new LoweringContext(declared, declared.isKernel ? "" : `L_f${functions++}_`);
      expander = new Expander(patterns, context, routine);
      source = 0;
      routines.push(routine);
      grown?.(routine);
    },
    instruction(node) {
      if (node.record.hasNames && node.named("label")?.kind === "subroutine") context.subroutines++;
      const hasRules = withRules.has(node.record.name);
      const fault = hasRules && expander.lower(treeOf(node, context), source) ? expander.fault : unmatched(node);
      source++;
      grown?.(routine);
      return fault;
    },
  });
  return routines;
}

export const hooks: SelectionHooks = {
  translate(codec: unknown, patterns: Patterns, file: Uint8Array, options: TranslateOptions, sink: Sink): void {
    // Text is kept until the end, as a later line may be at fault.
    const chunks: Uint8Array[] = [];
    const out = new Output((chunk) => chunks.push(chunk.slice()));
    const style = {
      shortTernaryRegions: patterns.has("xe-lp"),
      wholeFlags: patterns.has("xe-hpc"),
      explain: options.explain ?? false,
    };
    let current: G4Routine | undefined;
    lowerEach(codec as VisaCodec, patterns, file, options, (routine) => {
      if (routine !== current) {
        if (current) out.endLine();
        name(out, `${routine.isKernel ? ".kernel" : ".function"} ${routine.name}`);
        out.endLine();
        current = routine;
      }
      for (const statement of routine.code) printStatement(out, statement, style);
      routine.code.length = 0;
    });
    out.flush();
    for (const chunk of chunks) sink(chunk);
  },
};
