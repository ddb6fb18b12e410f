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
import { bindOperands, type ListEntry, readOperandList } from "./syntax.ts";
import type { Form, Instruction, Origin } from "./types.ts";

/** An instruction's text after its mnemonic, and its operands. */
interface Signature {
  readonly text: string;
  readonly aliases: readonly string[];
  readonly entries: readonly ListEntry[];
  readonly priority: number;
}

/** The frame, signature and defaults that make one form. */
interface Shape extends Signature {
  readonly frame: Frame;
}

export type SharedForms = SharedResults<Shape, Form | undefined>;

export interface Candidate {
  readonly encoding: Encoding;
  readonly processors: Processors;
  readonly origin: Origin;
  readonly encodingOrigin: Origin;
  readonly mnemonic: string;
  readonly shape: Shape;
}

/** Everything about the instructions that does not depend on the processor, in table order. */
export function readCandidates(
  encodings: readonly Encoding[],
  availability: Availability,
  findings: Findings,
): Candidate[] {
  const texts = new Map<Def, ReturnType<typeof readText>>();
  const shapes = new Map<Frame, Map<string, Shape>>();
  const formatOrder = new Map<string, number>();
  const candidates = encodings.flatMap(
    (encoding) =>
      findings.attempt((): Candidate => {
        const { def, instruction, frame } = encoding;
        remember(formatOrder, frame.layout.format, () => formatOrder.size);
        const { mnemonic, signature, key } = remember(texts, instruction, () => readText(instruction));
        const ofFrame = remember(shapes, frame, () => new Map<string, Shape>());
        const shape = remember(ofFrame, `${key}\n${listKey(readOperandList(def, "Defaults"))}`, () => ({
          ...signature,
          frame,
        }));
        return {
          processors: availability.ofAll(encoding.predicates),
          encoding,
          origin: originOf(instruction),
          encodingOrigin: originOf(def),
          mnemonic,
          shape,
        };
      }) ?? [],
  );
  const rank = ({ shape }: Candidate): number => formatOrder.get(shape.frame.layout.format) ?? 0;
  return candidates.sort((a, b) => rank(a) - rank(b) || a.encoding.opcode - b.encoding.opcode);
}

function readText(def: Def): { mnemonic: string; signature: Signature; key: string } {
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
  const signature = { text: whole.slice(mnemonic.length), aliases, entries, priority: def.int("Priority") };
  return { mnemonic, signature, key: [signature.text, signature.priority, listKey(entries), ...aliases].join("\n") };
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
  for (const { processors, encoding, origin, encodingOrigin, mnemonic, shape } of candidates) {
    if (!operands.features.isAmong(processors)) continue;
    const form = remember(forms, shape, () =>
      operands.features.share(sharedForms, shape, () => findings.attempt(() => readForm(encoding, shape, operands))),
    );
    if (form === undefined) continue;
    const { opcode } = encoding;
    instructions.push({
      origin,
      encodingOrigin,
      placedBy: (bit) => assignmentOfBit(encoding.def, "Inst", bit),
      mnemonic: mnemonics.current(mnemonic),
      originalMnemonic: mnemonic,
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
  let { fixed } = frame;
  for (const { name, slices } of layout.fields) {
    const value = constants.get(name);
    if (value !== undefined) fixed = withField(fixed, layout, slices, value);
  }
  const aliases = shape.aliases.map((alias) => piecesOf(alias, "AsmAliases"));
  return { layout, fixed, constants, operands, pieces, aliases, priority };
}
