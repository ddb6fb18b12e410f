// Global variables as assembly.

import type { Span } from "../../../runtime/diagnostics/index.ts";
import type { MachineFunction } from "../machine/code.ts";
import { bindingOf, type LinkedSymbol } from "./symbols.ts";

export interface GlobalVariable {
  /** Its name is empty if nothing refers to it. */
  readonly symbol: LinkedSymbol;
  readonly span: Span;
  readonly addressSpace: number;
  readonly isConstant: boolean;
  readonly isThreadLocal: boolean;
  readonly isCommon: boolean;
  /** Whether it may start with any value. */
  readonly isUndefined: boolean;
  readonly data: VariableData;
}

const NUMBERS_IN_LINE = 16;
const BYTES_IN_LINE = 64;
const SECTION_TYPES = /^\.(t?bss|sbss|init_array|fini_array)(\.|$)/;

function dataDirective(bytes: number): string {
  return bytes === 1 ? ".byte" : `.${bytes}byte`;
}

/** A variable's first value, as directives. */
export class VariableData {
  size = 0;
  isZero = true;
  private readonly lines: string[] = [];
  /** What is still to be written: numbers of one size, and then zeros. */
  private numbers: (bigint | string)[] = [];
  private numberSize = 0;
  private zeros = 0;

  padTo(size: number): void {
    this.zeros += size - this.size;
    this.size = size;
  }

  /** One of a size that has no directive is written a byte at a time. */
  addNumber(value: bigint, size: number, isBigEndian: boolean): void {
    if (value === 0n && this.numbers.length === 0) this.padTo(this.size + size);
    else if (size <= 8 && (size & (size - 1)) === 0) this.add(value, size);
    else
      for (let at = 0; at < size; at++)
        this.add(BigInt.asUintN(8, value >> BigInt(8 * (isBigEndian ? size - 1 - at : at))), 1);
  }

  addAddress(text: string, size: number): void {
    this.add(text, size);
  }

  addBytes(bytes: Uint8Array): void {
    this.flush();
    const spell = (byte: number): string =>
      byte >= 32 && byte < 127 && byte !== 34 && byte !== 92
        ? String.fromCharCode(byte)
        : `\\${byte.toString(8).padStart(3, "0")}`;
    for (let at = 0; at < bytes.length; at += BYTES_IN_LINE)
      this.lines.push(`\t.ascii "${Array.from(bytes.subarray(at, at + BYTES_IN_LINE), spell).join("")}"`);
    this.size += bytes.length;
    this.isZero = false;
  }

  finish(): readonly string[] {
    this.flush();
    return this.lines;
  }

  private add(value: bigint | string, size: number): void {
    if (size !== this.numberSize || this.zeros > 0 || this.numbers.length === NUMBERS_IN_LINE) this.flush();
    this.numbers.push(value);
    this.numberSize = size;
    this.size += size;
    this.isZero = false;
  }

  private flush(): void {
    if (this.numbers.length > 0) this.lines.push(`\t${dataDirective(this.numberSize)} ${this.numbers.join(", ")}`);
    if (this.zeros > 0) this.lines.push(`\t.zero ${this.zeros}`);
    this.numbers = [];
    this.zeros = 0;
  }
}

export function printVariable({ symbol, isConstant, isThreadLocal, isCommon, data }: GlobalVariable): string {
  const { name, section = "", group, alignment } = symbol;
  if (isCommon) return `${bindingOf({ ...symbol, binding: "local" })}\t.comm ${name}, ${data.size}, ${alignment}\n`;
  const flags = `a${isConstant && !isThreadLocal ? "" : "w"}${group ? "G" : ""}${isThreadLocal ? "T" : ""}`;
  const kind = SECTION_TYPES.exec(section)?.[1].replace(/.?bss/, "nobits") ?? "progbits";
  const lines = [`\t.section ${section},"${flags}",@${kind}${group ? `,${group},comdat` : ""}`];
  if (alignment > 1) lines.push(`\t.p2align ${Math.log2(alignment)}`);
  if (name !== "") lines.push(`${bindingOf(symbol)}\t.type ${name},@object\n${name}:`);
  return `${lines.concat(data.finish(), name === "" ? [] : `\t.size ${name}, ${data.size}`).join("\n")}\n`;
}

export function printJumpTables({ jumpTables, frame, symbol }: MachineFunction): string {
  const size = frame.pointer.bits / 8;
  const tables = jumpTables.map(({ label, targets }) => {
    const data = new VariableData();
    for (const target of targets) data.addAddress(target, size);
    return `${label}:\n${data.finish().join("\n")}\n`;
  });
  if (tables.length === 0) return "";
  // A table goes when the linker drops its function.
  const section = symbol.group ? `.rodata,"aG",@progbits,${symbol.group},comdat` : '.rodata,"a",@progbits';
  return `\t.section ${section}\n\t.p2align ${Math.log2(size)}\n${tables.join("")}`;
}
