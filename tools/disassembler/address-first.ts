// A listing's line as objdump has it for most CPUs: the address, the bytes, and then the text.
import type { Conventions } from "../../runtime/codec/types.ts";
import { hex } from "../../runtime/diagnostics/wording.ts";
import type { Output } from "../../runtime/operands/output.ts";
import { type Section, symbolBefore } from "./section.ts";
import { describeTarget } from "./target-names.ts";

const BYTES_WIDTH = 13;

/** Rearranges the line that starts at `start`. A branch's offset may become its target's address. */
export function listAddressFirst(
  out: Output,
  start: number,
  section: Section,
  at: number,
  size: number,
  { bigEndian }: Conventions,
  keepsOffset = false,
): void {
  if (out.targetStart >= 0 && !keepsOffset) {
    const rest = out.takeBack(out.targetEnd);
    out.length = out.targetStart;
    out.text(hex(out.target) + rest);
  }
  if (out.targetStart >= 0) describeTarget(out, symbolBefore(section, out.target) ?? section, out.target, " ");
  const text = out.takeBack(start).trimStart().replace(" ", "\t");
  const digits = Array.from(section.bytes.subarray(at, at + size), (byte) => byte.toString(16).padStart(2, "0"));
  const bytes = (bigEndian ? digits : digits.reverse()).join("");
  out.unicode(addressAndBytes(out.address, bytes) + text);
}

export function addressAndBytes(address: number, bytes: string): string {
  return `${address.toString(16).padStart(8)}: ${bytes.padEnd(BYTES_WIDTH)}\t`;
}
