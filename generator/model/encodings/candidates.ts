// Everything about the instructions that does not depend on the processor.
import type { Def } from "../../../dsl/index.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { statedEffects } from "../effects/effects.ts";
import type { Availability, Processors } from "../records/features.ts";
import { assemblyText, assignmentOfBit, failAt, originOf } from "../records/record-fields.ts";
import type { Instruction, Origin } from "../types/index.ts";
import type { Encoding } from "./encodings.ts";
import type { Frame } from "./frames.ts";
import { type Signature, Signatures } from "./signatures.ts";

/** The frame, signature and defaults that make one form. */
export interface Shape {
  /** Shapes are numbered from 0. */
  readonly id: number;
  readonly signature: Signature;
  readonly frame: Frame;
  readonly suffix: string;
}

/** The effects that are stated for some instructions of one shape. */
export interface StatedEffects {
  /** They are numbered from 0. */
  readonly id: number;
  readonly defs: readonly Def[];
}

export interface Candidate {
  readonly encoding: Encoding;
  readonly opcode: number;
  /** Its place in `audiences`. */
  readonly audience: number;
  readonly origin: Origin;
  readonly encodingOrigin: Origin;
  /** The mnemonic is a stem, which renames apply to, and its format's suffix if that is printed. */
  readonly mnemonic: string;
  readonly stem: string;
  readonly shape: Shape;
  readonly stated: StatedEffects;
  readonly placedBy: Instruction["placedBy"];
}

export interface Candidates {
  /** In table order. */
  readonly all: readonly Candidate[];
  /** The sets of processors that have some candidate. They are few, so each processor asks about them once. */
  readonly audiences: readonly Processors[];
  /** That of each of `all`, so that a processor need not look at the candidates that it lacks. */
  readonly audienceAt: readonly number[];
  readonly shapeCount: number;
}

/** What a format record adds to each of its encodings. */
interface Format {
  readonly origin: Origin;
  readonly suffix: string;
  readonly shapes: Map<Signature, Shape>;
  readonly placedBy: Instruction["placedBy"];
  /** The candidates of all the formats of its name. */
  readonly group: Candidate[];
}

/** A mnemonic, and the record that it names. */
interface Naming {
  readonly origin: Origin;
  readonly mnemonic: string;
}

export function readCandidates(encodings: readonly Encoding[], where: Availability, findings: Findings): Candidates {
  const signatures = new Signatures();
  const shapes = new Map<Frame, Map<string, Format["shapes"]>>();
  const groups = new Map<string, Candidate[]>();
  const audiences = new Map<Processors, number>();
  let shapeCount = 0;
  const effectLists = new Map<string, StatedEffects>();
  const effectsKey = memoize((def: Def) => statedEffects(def).reduce((key, { id }) => `${key},${id}`, ""));

  const textOf = memoize((def: Def) => {
    const { mnemonic, signature } = signatures.read(def);
    return { mnemonic, signature, origin: originOf(def) };
  });

  /** A variant takes its name from its family's. */
  const variantsOf = memoize((family: Def) => {
    const [own] = family.defs("Formats");
    const ownSuffix = own === undefined ? "" : suffixOf(own);
    const { mnemonic, origin } = textOf(family);
    const named = (suffix: string, ending: string, variant: Def): Naming => {
      const record =
        stemOf(origin.record, ownSuffix) + (own === undefined ? ending : suffix) + variant.string("RecordSuffix");
      return { mnemonic: stemOf(mnemonic, ownSuffix) + ending, origin: copyOf(origin, record) };
    };
    return { stem: stemOf(mnemonic, ownSuffix), named };
  });

  const formats = new Map<Def, Format>();
  function readFormat({ def, frame }: Encoding): Format {
    const suffix = suffixOf(def);
    const ofFrame = remember(shapes, frame, () => new Map<string, Format["shapes"]>());
    const format: Format = {
      origin: originOf(def),
      suffix,
      shapes: remember(ofFrame, `${signatures.list(def, "Defaults").id} ${suffix}`, () => new Map()),
      placedBy: (bit) => assignmentOfBit(def, "Inst", bit),
      group: remember(groups, frame.layout.format, () => []),
    };
    formats.set(def, format);
    return format;
  }

  findings.attemptEach(encodings, (encoding) => {
    const { def, instruction, family, frame, opcode } = encoding;
    const text = textOf(instruction);
    const { signature } = text;
    const { suffix, shapes, placedBy, group, origin: formatOrigin } = formats.get(def) ?? readFormat(encoding);
    if (!shapes.has(signature)) shapes.set(signature, { id: shapeCount++, signature, frame, suffix });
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
    const audience = audiences.get(processors) ?? audiences.set(processors, audiences.size).size - 1;
    // Each encoding has an origin of its own, by which it is known on every processor.
    const encodingOrigin = copyOf(formatOrigin, formatOrigin.record);
    const shape = shapes.get(signature) as Shape;
    const key = `${shape.id}${effectsKey(def)}${effectsKey(family)}${effectsKey(instruction)}`;
    const stated = remember(effectLists, key, () => ({
      id: effectLists.size,
      defs: statedEffects(def, family, instruction),
    }));
    group.push({ encoding, opcode, audience, origin, encodingOrigin, mnemonic, stem, shape, stated, placedBy });
  });

  const all: Candidate[] = [];
  for (const group of groups.values()) {
    for (const candidate of group.sort((a, b) => a.opcode - b.opcode)) all.push(candidate);
  }
  return { all, audiences: [...audiences.keys()], audienceAt: all.map(({ audience }) => audience), shapeCount };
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
