// Turns encodings into one processor's instructions. Work is shared between those that differ only in name and opcode.
import type { Def } from "../../dsl/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { Findings } from "../findings.ts";
import { withField } from "./bits.ts";
import type { Encoding } from "./encodings.ts";
import type { Availability, Processors, SharedResults } from "./features.ts";
import type { Frame } from "./frames.ts";
import type { Mnemonics } from "./mnemonics.ts";
import type { OperandReader } from "./operands.ts";
import { assemblyText, assignmentOfBit, failAt, originOf } from "./record-fields.ts";
import { readRule } from "./rules.ts";
import { bindOperands, type ListEntry, readOperandList } from "./syntax.ts";
import type { BitPattern, Form, Instruction, Operand, Origin } from "./types.ts";

/** An instruction's text after its mnemonic, and its operands. */
interface Signature {
  readonly text: string;
  readonly aliases: readonly string[];
  readonly entries: readonly ListEntry[];
  readonly priority: number;
  readonly rules: readonly Def[];
}

/** The frame, signature and defaults that make one form. */
interface Shape extends Signature {
  readonly frame: Frame;
  readonly suffix: string;
}

export type SharedForms = SharedResults<Shape, Form | undefined>;

export interface Candidate {
  readonly encoding: Encoding;
  readonly processors: Processors;
  readonly origin: Origin;
  readonly encodingOrigin: Origin;
  /** The mnemonic is a stem, which renames apply to, and its format's suffix if that is printed. */
  readonly stem: string;
  readonly ending: string;
  readonly shape: Shape;
  readonly placedBy: Instruction["placedBy"];
  /** Its format's place in the table. */
  readonly rank: number;
}

/** Everything about the instructions that does not depend on the processor, in table order. */
export function readCandidates(
  encodings: readonly Encoding[],
  availability: Availability,
  findings: Findings,
): Candidate[] {
  const texts = new Map<Def, ReturnType<typeof readText>>();
  const textOf = (def: Def): ReturnType<typeof readText> => remember(texts, def, () => readText(def));
  const signatures = new Map<string, Signature>();
  const formats = new Map<Def, ReturnType<typeof readFormat>>();
  const shapes = new Map<Frame, Map<string, Map<Signature, Shape>>>();
  const formatOrder = new Map<string, number>();
  const origins = new Map<Def, Origin>();
  const originAt = (def: Def): Origin => remember(origins, def, () => originOf(def));

  function readCandidate(encoding: Encoding): Candidate {
    const { def, instruction, family = instruction, frame } = encoding;
    const text = textOf(instruction);
    text.shared ??= remember(signatures, text.key, () => text.signature);
    const signature = text.shared;
    const { suffix, key } = remember(formats, def, () => readFormat(def));
    const ofFrame = remember(shapes, frame, () => new Map<string, Map<Signature, Shape>>());
    const ofFormat = remember(ofFrame, key, () => new Map<Signature, Shape>());
    const shape = remember(ofFormat, signature, () => ({ ...signature, frame, suffix }));
    let { stem, ending } = splitSuffix(text.mnemonic, suffix);
    let origin = originAt(family);
    if (family !== instruction) {
      const [own] = family.defs("Formats");
      const ownSuffix = own === undefined ? "" : remember(formats, own, () => readFormat(own)).suffix;
      if (stem !== "*") failAt(instruction, "AsmString", `a variant's text must start with * or *${suffix}`);
      stem = splitSuffix(textOf(family).mnemonic, ownSuffix).stem;
      origin = {
        ...origin,
        record: splitSuffix(origin.record, ownSuffix).stem + (own === undefined ? ending : suffix),
      };
    }
    const processors = availability.of(def) & availability.of(instruction) & availability.of(family);
    const rank = remember(formatOrder, frame.layout.format, () => formatOrder.size);
    const placedBy: Instruction["placedBy"] = (bit) => assignmentOfBit(def, "Inst", bit);
    return { processors, placedBy, encoding, origin, encodingOrigin: originOf(def), stem, ending, shape, rank };
  }

  const candidates = encodings.flatMap((encoding) => findings.attempt(() => readCandidate(encoding)) ?? []);
  return candidates.sort((a, b) => a.rank - b.rank || a.encoding.opcode - b.encoding.opcode);
}

/** What a format record adds to its frame. */
function readFormat(def: Def): { suffix: string; key: string } {
  const suffix = def.isA("Suffixed") ? assemblyText(def, "MnemonicSuffix") : "";
  return { suffix, key: `${suffix}\n${listKey(readOperandList(def, "Defaults"))}` };
}

function splitSuffix(name: string, suffix: string): { stem: string; ending: string } {
  return name.endsWith(suffix)
    ? { stem: name.slice(0, name.length - suffix.length), ending: suffix }
    : { stem: name, ending: "" };
}

function readText(def: Def): { mnemonic: string; signature: Signature; key: string; shared?: Signature } {
  if (!def.isA("Instruction"))
    failAt(def, undefined, `'${def.name}' is a Format, and must be an Instruction or an EncodingOf one`);
  const whole = assemblyText(def, "AsmString").trim();
  if (whole === "") failAt(def, "AsmString", "an instruction needs some text");
  const entries = [...readOperandList(def, "OutOperandList"), ...readOperandList(def, "InOperandList")];
  const mnemonic = mnemonicOf(whole, entries);
  const aliases = def.strings("AsmAliases").map((alias) => {
    if (!alias.startsWith(mnemonic)) failAt(def, "AsmAliases", `another spelling must start with '${mnemonic}' too`);
    return alias.slice(mnemonic.length);
  });
  const rules = def.defs("Rules");
  const signature = { text: whole.slice(mnemonic.length), aliases, entries, priority: def.int("Priority"), rules };
  return {
    mnemonic,
    signature,
    key: [signature.text, signature.priority, listKey(entries), rules.map(({ name }) => name), ...aliases].join("\n"),
  };
}

/** The first word, unless an operand is part of it, as in "b$condition". */
function mnemonicOf(text: string, entries: readonly ListEntry[]): string {
  const [, word = "", operand] = /^([^\s$\\]*)(?:(?<=\w)\$\{?(\w+))?/.exec(text) ?? [];
  const next = entries.find(({ name }) => name === operand)?.value;
  return typeof next === "object" && !next.isA("Optional") ? "" : word;
}

function listKey(entries: readonly ListEntry[]): string {
  return entries
    .map(({ name, value, list }) => `${list}:${name}:${typeof value === "number" ? value : value.name}`)
    .join();
}

export function readInstructions(
  candidates: readonly Candidate[],
  operands: OperandReader,
  mnemonics: Mnemonics,
  sharedForms: SharedForms,
  findings: Findings,
): Instruction[] {
  const forms = new Map<Shape, Form | undefined>();
  const instructions: Instruction[] = [];
  for (const { processors, encoding, origin, encodingOrigin, stem, ending, shape, placedBy } of candidates) {
    if (!operands.features.isAmong(processors)) continue;
    const form = remember(forms, shape, () =>
      operands.features.share(sharedForms, shape, () => findings.attempt(() => readForm(encoding, shape, operands))),
    );
    if (form === undefined) continue;
    const { opcode } = encoding;
    instructions.push({
      origin,
      encodingOrigin,
      placedBy,
      mnemonic: mnemonics.current(stem) + ending,
      originalMnemonic: stem + ending,
      opcode,
      form,
    });
  }
  return instructions;
}

function readForm({ def: format, instruction: def }: Encoding, shape: Shape, reader: OperandReader): Form {
  const { frame, text, entries, priority } = shape;
  const { layout } = frame;
  const slots = entries.map(
    (entry) =>
      reader.slot(entry) ??
      failAt(
        def,
        entry.list,
        `$${entry.name} can have no value on ${reader.features.processor}, which has this instruction`,
      ),
  );
  const { operands, pieces, constants, piecesOf } = bindOperands(
    { def, text, entries, format, fields: layout.fields },
    slots,
  );
  const fixed = withConstants(frame, constants);
  const lookUp = (name: string): Operand | number | undefined =>
    operands.find((operand) => operand.name === name) ?? constants.get(name);
  const rules = shape.rules.flatMap((rule) => (reader.features.has(rule) ? readRule(rule, lookUp, reader) : []));
  const aliases = shape.aliases.map((alias) => piecesOf(alias, "AsmAliases"));
  return {
    layout,
    fixed,
    constants,
    operands,
    pieces,
    aliases,
    priority,
    suffix: shape.suffix || undefined,
    rules: rules.length > 0 ? rules : undefined,
  };
}

/** A field with no operand fixes its bits, except those that an operand's field overlays. */
function withConstants({ layout, fixed }: Frame, constants: ReadonlyMap<string, number>): BitPattern {
  let pattern = fixed;
  let open: BitPattern = { mask: fixed.mask.map(() => 0), match: fixed.match };
  for (const { name, slices } of layout.fields) {
    const value = constants.get(name);
    if (value === undefined) open = withField(open, layout, slices, 0);
    else pattern = withField(pattern, layout, slices, value);
  }
  const without = (words: readonly number[]): number[] => words.map((word, index) => word & ~open.mask[index]);
  return { mask: without(pattern.mask), match: without(pattern.match) };
}
