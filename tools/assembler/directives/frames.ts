// The `.cfi_` directives, which say where a function keeps its caller's registers.
import { DIGIT } from "../../../runtime/text/characters.ts";
import { type CallFrame, DEFINE_FRAME, pointerSize } from "../../dwarf/call-frames.ts";
import { leb128 } from "../../elf/integers.ts";
import type { TranslationUnit } from "../unit.ts";
import { type Directive, type Directives, readName, readNumber } from "./arguments.ts";
import { writeCallFrames } from "./debug-sections.ts";
import { readValue } from "./symbols.ts";

/** Reads one operand of a rule. */
type RuleOperand = (unit: TranslationUnit, frame: CallFrame) => number | undefined;

const NO_POINTER = 0xff;
/** Registers below this one fit in an opcode. */
const SHORT_REGISTERS = 64;

const number: RuleOperand = ({ input }) => readNumber(input, -(2 ** 53), 2 ** 53);
const saved = slot(() => 0);

export const FRAME_DIRECTIVES: Directives = {
  ".cfi_sections": ({ input, frames }) => {
    frames.sections.clear();
    for (; !input.atEnd(); input.accept(",")) {
      const name = [".eh_frame", ".debug_frame"].find((each) => input.expect(each));
      if (name === undefined) return false;
      frames.sections.add(name);
    }
    return true;
  },
  ".cfi_startproc": startFrame,
  ".cfi_endproc": inFrame(({ frames }, frame) => {
    frame.end = frame.section.size;
    frames.open = undefined;
    return true;
  }),
  ".cfi_signal_frame": inFrame((_, frame) => {
    frame.isSignal = true;
    return true;
  }),
  ".cfi_return_column": inFrame((unit, frame) => {
    frame.returnAddress = register(unit);
    return frame.returnAddress !== undefined;
  }),
  ".cfi_personality": pointer("personality"),
  ".cfi_lsda": pointer("languageData"),
  ".cfi_def_cfa": rule([register, frameOffset(false)], withOpcode(DEFINE_FRAME)),
  ".cfi_def_cfa_register": rule([register], withOpcode(0x0d)),
  ".cfi_def_cfa_offset": rule([frameOffset(false)], withOpcode(0x0e)),
  ".cfi_adjust_cfa_offset": rule([frameOffset(true)], withOpcode(0x0e)),
  ".cfi_llvm_def_aspace_cfa": rule([register, frameOffset(false), number], withOpcode(0x30)),
  ".cfi_offset": rule([register, saved], savedAt),
  ".cfi_rel_offset": rule([register, slot(({ offset }) => offset)], savedAt),
  ".cfi_val_offset": rule([register, saved], ([which, at]) => [
    at < 0 ? 0x15 : 0x14,
    ...leb128(which),
    ...leb128(at, at < 0),
  ]),
  ".cfi_restore": rule([register], ([which]) => (which < SHORT_REGISTERS ? [0xc0 | which] : [0x06, ...leb128(which)])),
  ".cfi_undefined": rule([register], withOpcode(0x07)),
  ".cfi_same_value": rule([register], withOpcode(0x08)),
  ".cfi_register": rule([register, register], withOpcode(0x09)),
  ".cfi_remember_state": rule([], withOpcode(0x0a)),
  ".cfi_restore_state": rule([], withOpcode(0x0b)),
  ".cfi_window_save": rule([], withOpcode(0x2d)),
  ".cfi_escape": inFrame(({ input }, { rules, section }) => {
    const bytes: number[] = [];
    do {
      const byte = readNumber(input, -128, 255);
      if (byte === undefined) return false;
      bytes.push(byte & 0xff);
    } while (input.accept(","));
    return rules.push({ address: section.size, bytes }) > 0;
  }),
};

function startFrame(unit: TranslationUnit, at: number): boolean {
  const { input, frames, sections, set } = unit;
  if (frames.open) return input.reject(at, "comes before the .cfi_endproc of the last one");
  if (unit.isLinked && set.objects.dwarf === undefined)
    return input.reject(at, `needs a Dwarf record in the description of ${set.name}`);
  if (frames.all.length === 0) unit.endings.push(() => writeCallFrames(unit, at));
  const section = sections.current;
  frames.open = {
    at,
    section,
    start: section.size,
    end: section.size,
    isSimple: input.accept("simple"),
    isSignal: false,
    returnAddress: undefined,
    personality: undefined,
    languageData: undefined,
    offset: 0,
    rules: [],
  };
  frames.all.push(frames.open);
  return input.expectEnd();
}

function inFrame(read: (unit: TranslationUnit, frame: CallFrame) => boolean): Directive {
  return (unit, start) => {
    const { input, frames, sections } = unit;
    if (frames.open === undefined) return input.reject(start, "has no .cfi_startproc before it");
    if (frames.open.section !== sections.current)
      return input.reject(start, "is not in the section of its .cfi_startproc");
    return read(unit, frames.open) && input.expectEnd();
  };
}

function rule(operands: readonly RuleOperand[], encode: (values: readonly number[]) => number[]): Directive {
  return inFrame((unit, frame) => {
    const values: number[] = [];
    for (const read of operands) {
      const value = values.length === 0 || unit.input.expect(",") ? read(unit, frame) : undefined;
      if (value === undefined) return false;
      values.push(value);
    }
    return frame.rules.push({ address: frame.section.size, bytes: encode(values) }) > 0;
  });
}

function withOpcode(opcode: number): (values: readonly number[]) => number[] {
  return (values) => [opcode, ...values.flatMap((value) => leb128(value))];
}

function savedAt([which, at]: readonly number[]): number[] {
  if (at < 0) return [0x11, ...leb128(which), ...leb128(at, true)];
  return which < SHORT_REGISTERS ? [0x80 | which, ...leb128(at)] : [0x05, ...leb128(which), ...leb128(at)];
}

function frameOffset(isAdded: boolean): RuleOperand {
  return (unit, frame) => {
    const value = number(unit, frame);
    if (value === undefined) return undefined;
    frame.offset = isAdded ? frame.offset + value : value;
    return frame.offset;
  };
}

/** An offset from `origin`, as a count of stack slots. */
function slot(origin: (frame: CallFrame) => number): RuleOperand {
  return (unit, frame) => {
    const { input, set } = unit;
    const size = set.objects.dwarf?.dataAlignment ?? 1;
    input.peek();
    const start = input.at;
    const value = number(unit, frame);
    if (value === undefined) return undefined;
    const count = (value - origin(frame)) / size;
    return Number.isInteger(count)
      ? count
      : void input.reject(start, `is not a multiple of ${Math.abs(size)} bytes from the frame`);
  };
}

/** A register's DWARF number, given as that or by its name. */
function register({ input, set }: TranslationUnit): number | undefined {
  if (DIGIT[input.peek()] < 10) return readNumber(input, 0, 2 ** 32 - 1);
  const start = input.at;
  if (readName(input) === undefined) return undefined;
  // A pair may be written `r1:0`.
  if (input.startsWith(":") && input.accept(":")) input.smallNumber();
  const name = input.slice(start, input.at).toLowerCase();
  const { registers = [], registerRuns = [] } = set.objects.dwarf ?? {};
  for (const { names, first } of registers) if (names.includes(name)) return first + names.indexOf(name);
  const [, stem, digits] = /^(\D+)(\d+)$/.exec(name) ?? [];
  const index = Number(digits);
  const run = registerRuns.find(({ prefix, from, count }) => prefix === stem && index >= from && index < from + count);
  return run ? run.first + index - run.from : void input.reject(start, "is not a register that has a DWARF number");
}

function pointer(field: "personality" | "languageData"): Directive {
  return inFrame((unit, frame) => {
    const { input } = unit;
    input.peek();
    const start = input.at;
    const encoding = readNumber(input, 0, NO_POINTER);
    if (encoding === undefined || encoding === NO_POINTER) return encoding !== undefined;
    if (pointerSize(encoding, unit.set.objects.addressSize) === undefined)
      return input.reject(start, "is not an encoding of a fixed size, absolute or relative");
    const value = input.expect(",") ? readValue(unit) : undefined;
    frame[field] = value && { encoding, value };
    return value !== undefined;
  });
}
