// .eh_frame and .debug_frame: how to find a function's caller from each of its addresses.
import type { ExpressionValue } from "../../runtime/text/expression.ts";
import { leb128 } from "../elf/integers.ts";
import type { DwarfConventions } from "../elf/types.ts";
import { type DwarfWriter, placeIn } from "./writer.ts";

/** An address for the unwinder, and the DW_EH_PE code of how it is stored. */
export interface EncodedPointer {
  readonly encoding: number;
  readonly value: { readonly term: ExpressionValue | undefined };
}

export interface CallFrame {
  /** Where its directive is in the source. */
  readonly at: number;
  readonly section: { readonly size: number };
  readonly start: number;
  end: number;
  /** Whether it leaves out the rule that holds on entry to any function. */
  readonly isSimple: boolean;
  isSignal: boolean;
  returnAddress: number | undefined;
  personality: EncodedPointer | undefined;
  languageData: EncodedPointer | undefined;
  /** The frame's distance from its register, which some directives count from. */
  offset: number;
  readonly rules: { readonly address: number; readonly bytes: readonly number[] }[];
}

export const DEFINE_FRAME = 0x0c;
const RELATIVE = 0x10;
const SIGNED_WORD = 0x0b;

/** Undefined for an encoding that is not supported. */
export function pointerSize(encoding: number, addressSize: number): number | undefined {
  return (encoding & 0x70) > RELATIVE ? undefined : [addressSize, undefined, 2, 4, 8][encoding & 7];
}

export class CallFrames {
  readonly all: CallFrame[] = [];
  open: CallFrame | undefined = undefined;
  readonly sections = new Set([".eh_frame"]);

  /** `isForUnwinder` is true for .eh_frame, which is loaded with the program. */
  write(out: DwarfWriter, conventions: DwarfConventions, isForUnwinder: boolean): void {
    const encoding = isForUnwinder && conventions.hasRelativeFrames ? RELATIVE | SIGNED_WORD : 0;
    const size = pointerSize(encoding, out.addressSize) ?? 0;
    // Frames that can share a common entry come together.
    const frames = this.all.map((frame) => ({ frame, key: keyOf(frame) }));
    frames.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
    let common = out.here;
    for (const [index, { frame, key }] of frames.entries()) {
      if (key !== frames[index - 1]?.key && (isForUnwinder || index === 0)) {
        common = out.here;
        writeCommonEntry(out, frame, conventions, isForUnwinder ? encoding : undefined);
      }
      const writeEntry = (): void => {
        if (isForUnwinder) out.integer(out.offset - Number(common.value), 4);
        else out.address(common, 4);
        out.address(placeIn(frame.section, frame.start), size, encoding !== 0);
        out.integer(frame.end - frame.start, size);
        if (isForUnwinder) {
          out.add([sizeOf(out, frame.languageData)]);
          writePointer(out, frame.languageData);
        }
        writeRules(out, frame, conventions.codeAlignment);
      };
      out.withLength(writeEntry, index === frames.length - 1 ? out.addressSize : size);
    }
  }
}

function keyOf({ personality, languageData, isSignal, isSimple, returnAddress }: CallFrame): string {
  const numbers = [personality?.encoding, languageData?.encoding, isSignal, isSimple, returnAddress ?? 2 ** 32];
  return [personality?.value.term?.base?.name, ...numbers.map((each) => String(each ?? -1).padStart(10))].join("\0");
}

/** `encoding` is that of functions' addresses in .eh_frame, and undefined in .debug_frame. */
function writeCommonEntry(
  out: DwarfWriter,
  { personality, languageData, isSignal, isSimple, returnAddress }: CallFrame,
  conventions: DwarfConventions,
  encoding: number | undefined,
): void {
  const writeEntry = (): void => {
    out.integer(encoding === undefined ? -1 : 0, 4);
    if (encoding === undefined) out.add([4, 0, out.addressSize, 0]);
    else {
      out.add([1]);
      out.string(`z${personality ? "P" : ""}${languageData ? "L" : ""}R${isSignal ? "S" : ""}`);
    }
    const register = returnAddress ?? conventions.returnAddress;
    out.add([...leb128(conventions.codeAlignment), ...leb128(conventions.dataAlignment, true)]);
    out.add(encoding === undefined ? leb128(register) : [register]);
    if (encoding !== undefined) {
      out.add([(personality ? 1 + sizeOf(out, personality) : 0) + (languageData ? 1 : 0) + 1]);
      if (personality) out.add([personality.encoding]);
      writePointer(out, personality);
      out.add(languageData ? [languageData.encoding, encoding] : [encoding]);
    }
    if (!isSimple && conventions.frameRegister >= 0) out.add([DEFINE_FRAME, ...leb128(conventions.frameRegister), 0]);
  };
  out.withLength(writeEntry, encoding === undefined ? out.addressSize : 4);
}

function sizeOf(out: DwarfWriter, pointer: EncodedPointer | undefined): number {
  return (pointer && pointerSize(pointer.encoding, out.addressSize)) ?? 0;
}

function writePointer(out: DwarfWriter, pointer: EncodedPointer | undefined): void {
  const term = pointer?.value.term;
  if (pointer && term) out.address(term, sizeOf(out, pointer), (pointer.encoding & RELATIVE) !== 0);
}

function writeRules(out: DwarfWriter, { start, rules }: CallFrame, codeAlignment: number): void {
  let last = start;
  for (const { address, bytes } of rules) {
    const steps = Math.floor((address - last) / codeAlignment);
    if (steps >= 0x40) {
      const [opcode, size] = steps < 0x100 ? [2, 1] : steps < 0x10000 ? [3, 2] : [4, 4];
      out.add([opcode]);
      out.integer(steps, size);
    } else if (steps > 0) out.add([0x40 | steps]);
    out.add(bytes);
    last = address;
  }
}
