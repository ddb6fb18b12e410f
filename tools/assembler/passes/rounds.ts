// Assembles a source, again and again until its layout is settled.
import type { Bundler } from "../../../runtime/codec/bundles.ts";
import { type Diagnostic, fail } from "../../../runtime/diagnostics/index.ts";
import type { Encoder } from "../../encoder/encoder.ts";
import { MOST_FAULTS } from "../fault-log.ts";
import { loadAt } from "../flat-layout.ts";
import { IncludedFiles, type IncludeOptions } from "../source/included-files.ts";
import type { TranslationUnit } from "../unit.ts";
import { Assembler } from "./assembler.ts";
import { Relaxer } from "./relaxation.ts";

export interface AssembleOptions extends IncludeOptions {
  /** Variables that the source starts with. */
  readonly defsym?: Readonly<Record<string, number | bigint>>;
  /** Where plain bytes are loaded. With it, labels are numbers, and there may be several sections. */
  readonly base?: number;
  /** Starts with compression and relaxation switched off. */
  readonly isExact?: boolean;
  /** Takes what each `.warning` says. */
  readonly onWarning?: (warning: Diagnostic) => void;
  /** Takes what each `.print` says. */
  readonly onPrint?: (line: string) => void;
  /** @internal */
  readonly onStatement?: TranslationUnit["onStatement"];
}

/** Code with far branches takes two rounds, and more only where alignment or padding moves them again. */
const MOST_ROUNDS = 20;

export function assembleInRounds(
  newUnit: (files: IncludedFiles) => TranslationUnit,
  encoder: Encoder | Bundler,
  path: string,
  options: AssembleOptions,
): TranslationUnit {
  const { defsym = {} } = options;
  const files = new IncludedFiles(options);
  const relaxer = new Relaxer();
  // Few sources name a register counter, so registers are counted only once one does.
  let countsRegisters = false;
  let last: TranslationUnit | undefined;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const unit = newUnit(files);
    unit.onStatement = options.onStatement;
    if (last) unit.settledValues = last.settledValues;
    last = unit;
    loadAt(unit, options.base);
    if (options.isExact) unit.input.forms = { compresses: false, relaxes: false };
    for (const [name, value] of Object.entries(defsym)) give(unit, name, value);
    let isLast = true;
    try {
      const isWhole: boolean = new Assembler(unit, encoder, relaxer, countsRegisters).run();
      countsRegisters ||= !isWhole;
      isLast = isWhole && !relaxer.hasGrown && unit.unsettledAt < 0;
    } finally {
      // What the source says may explain its errors, so it is passed on even then.
      if (isLast) passOnMessages(unit, options);
    }
    if (isLast) return unit;
    relaxer.finishRound();
  }
  if (last && last.unsettledAt >= 0) {
    const message = `this number still changes after ${MOST_ROUNDS} rounds: it depends on the size that it decides`;
    last.faults.add({ start: last.unsettledAt, end: last.unsettledAt, message });
    last.faults.throwIfAny();
  }
  return fail(`${path}: branches still move after ${MOST_ROUNDS} rounds of relaxation: write the far ones in full`);
}

function passOnMessages({ printed, warnings, faults }: TranslationUnit, { onPrint, onWarning }: AssembleOptions): void {
  for (const line of printed) onPrint?.(line);
  for (const warning of warnings.slice(0, MOST_FAULTS))
    onWarning?.({ ...faults.diagnosticOf(warning), severity: "warning" });
}

function give({ symbols }: TranslationUnit, name: string, value: number | bigint): void {
  const isInteger =
    typeof value === "bigint" ? value >= -(2n ** 63n) && value < 2n ** 64n : Number.isSafeInteger(value);
  if (!isInteger) fail(`cannot define '${name}': its value must be an integer of at most 64 bits`);
  if (!/^(?!\.$)[A-Za-z_.$\P{ASCII}][\w.$\P{ASCII}]*$/u.test(name)) fail(`cannot define '${name}': it is not a name`);
  if (symbols.entry(name).isFixed) fail(`cannot define '${name}': it is predefined`);
  symbols.predefine(name, BigInt(value)).isGiven = true;
}
