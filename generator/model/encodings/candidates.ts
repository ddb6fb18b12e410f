// Everything about the instructions that does not depend on the processor.
import type { Def } from "../../../dsl/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { statedEffects } from "../effects/effects.ts";
import type { Availability, Processors } from "../records/features.ts";
import { assemblyText, assignmentOfBit, failAt, originOf } from "../records/record-fields.ts";
import type { Instruction, Origin } from "../types/index.ts";
import type { Encoding } from "./encodings.ts";
import { type InstructionSyntax, SyntaxReader } from "./instruction-syntax.ts";
import type { EncodingTemplate } from "./templates.ts";

/** The template, syntax and defaults that make one form. */
export interface FormKey {
  /** They are numbered from 0. */
  readonly id: number;
  readonly syntax: InstructionSyntax;
  readonly template: EncodingTemplate;
  readonly suffix: string;
}

/** The effects that are stated for some instructions of one form. */
export interface StatedEffects {
  /** They are numbered from 0. */
  readonly id: number;
  readonly defs: readonly Def[];
  /** Equal where `defs` are. */
  readonly list: string;
}

export interface Candidate {
  readonly encoding: Encoding;
  readonly opcode: number;
  /** Its place in `processorSets`. */
  readonly processorSet: number;
  readonly origin: Origin;
  readonly encodingOrigin: Origin;
  /** The mnemonic is a stem, which renames apply to, and its format's suffix if that is printed. */
  readonly mnemonic: string;
  readonly stem: string;
  readonly formKey: FormKey;
  readonly stated: StatedEffects;
  readonly placedBy: Instruction["placedBy"];
}

export interface Candidates {
  /** In table order. */
  readonly all: readonly Candidate[];
  /** The sets of processors that have some candidate. They are few, so each processor asks about them once. */
  readonly processorSets: readonly Processors[];
  /** That of each of `all`, so that a processor need not look at the candidates that it lacks. */
  readonly processorSetAt: readonly number[];
  readonly formCount: number;
  readonly effectsCount: number;
}

/** What a format record adds to each of its encodings. */
interface FormatInfo {
  readonly origin: Origin;
  readonly suffix: string;
  readonly formKeys: Map<InstructionSyntax, FormKey>;
  readonly placedBy: Instruction["placedBy"];
  /** The candidates of all the formats of its name. */
  readonly group: Candidate[];
}

/** A mnemonic, and the record that it names. */
interface VariantName {
  readonly origin: Origin;
  readonly mnemonic: string;
}

export function readCandidates(encodings: readonly Encoding[], where: Availability, findings: Findings): Candidates {
  const syntaxes = new SyntaxReader();
  const formKeys = new Map<EncodingTemplate, Map<string, FormatInfo["formKeys"]>>();
  const groups = new Map<string, Candidate[]>();
  const processorSets = new Map<Processors, number>();
  let formCount = 0;
  const effectLists = new Map<string, StatedEffects>();
  const effectsKey = memoize((def: Def) => statedEffects(def).reduce((key, { id }) => `${key},${id}`, ""));

  const textOf = memoize((def: Def) => {
    const { mnemonic, syntax } = syntaxes.read(def);
    return { mnemonic, syntax, origin: originOf(def) };
  });

  /** A variant takes its name from its family's. */
  const variantsOf = memoize((family: Def) => {
    const [own] = family.defs("Formats");
    const ownSuffix = own === undefined ? "" : suffixOf(own);
    const { mnemonic } = syntaxes.readText(family);
    const origin = originOf(family);
    const named = (suffix: string, ending: string, variant: Def): VariantName => {
      const record =
        stemOf(origin.record, ownSuffix) + (own === undefined ? ending : suffix) + variant.string("RecordSuffix");
      return { mnemonic: stemOf(mnemonic, ownSuffix) + ending, origin: copyOf(origin, record) };
    };
    return { stem: stemOf(mnemonic, ownSuffix), named };
  });

  const formats = new Map<Def, FormatInfo>();
  function readFormat({ def, template }: Encoding): FormatInfo {
    const suffix = suffixOf(def);
    const ofTemplate = remember(formKeys, template, () => new Map<string, FormatInfo["formKeys"]>());
    const format: FormatInfo = {
      origin: originOf(def),
      suffix,
      formKeys: remember(ofTemplate, `${syntaxes.list(def, "Defaults").id} ${suffix}`, () => new Map()),
      placedBy: (bit) => assignmentOfBit(def, "Inst", bit),
      group: remember(groups, template.layout.format, () => []),
    };
    formats.set(def, format);
    return format;
  }

  findings.attemptEach(encodings, (encoding) => {
    const { def, instruction, family, template, opcode } = encoding;
    const text = textOf(instruction);
    const { syntax } = text;
    const { suffix, formKeys, placedBy, group, origin: formatOrigin } = formats.get(def) ?? readFormat(encoding);
    if (!formKeys.has(syntax)) formKeys.set(syntax, { id: formCount++, syntax, template, suffix });
    let { mnemonic, origin } = text;
    let stem = stemOf(mnemonic, suffix);
    let processors = where.of(def) & where.of(instruction);
    if (family !== instruction) {
      if (stem !== "*") failAt(instruction, "AsmString", `a variant's text must start with * or *${suffix}`);
      const variants = variantsOf(family);
      ({ mnemonic, origin } = variants.named(suffix, mnemonic.slice(stem.length), instruction));
      stem = variants.stem;
      processors &= where.of(family);
    }
    const processorSet = processorSets.get(processors) ?? processorSets.set(processors, processorSets.size).size - 1;
    // Each encoding has an origin of its own, by which it is known on every processor.
    const encodingOrigin = copyOf(formatOrigin, formatOrigin.record);
    const formKey = formKeys.get(syntax) as FormKey;
    const list = effectsKey(def) + effectsKey(family) + effectsKey(instruction);
    const stated = remember(effectLists, formKey.id + list, () => ({
      list,
      id: effectLists.size,
      defs: statedEffects(def, family, instruction),
    }));
    group.push({ encoding, opcode, processorSet, origin, encodingOrigin, mnemonic, stem, formKey, stated, placedBy });
  });

  const all: Candidate[] = [];
  for (const group of groups.values()) {
    for (const candidate of group.sort((a, b) => a.opcode - b.opcode)) all.push(candidate);
  }
  return {
    all,
    processorSets: [...processorSets.keys()],
    processorSetAt: all.map(({ processorSet }) => processorSet),
    formCount,
    effectsCount: effectLists.size,
  };
}

function copyOf({ order, span, isAnonymous, allowed }: Origin, record: string): Origin {
  return { record, order, span, isAnonymous, allowed };
}

function suffixOf(format: Def): string {
  return format.isA("Suffixed") ? assemblyText(format, "MnemonicSuffix") : "";
}

function stemOf(name: string, suffix: string): string {
  return name.endsWith(suffix) ? name.slice(0, name.length - suffix.length) : name;
}
