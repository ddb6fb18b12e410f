// Text with symbols in place of the numbers that the linker fills in. Like all text, it is assembled before it is trusted.
import type { AddressNames, Bundler } from "../../runtime/codec/bundles.ts";
import type { Conventions } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import { Input, type Link } from "../../runtime/operands/input.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import type { ElfRelocation } from "../elf/reader.ts";
import type { ObjectConventions } from "../elf/types.ts";
import type { Encoder } from "../encoder/encoder.ts";
import type { AliasText } from "../rewrites/alias-text.ts";
import type { BundlePrinter } from "./bundle-printer.ts";
import { InstructionPrinter } from "./instruction-printer.ts";
import { expressionOf, type RelocationNamer, type SymbolReference } from "./references.ts";
import { relocatedData } from "./relocation-lines.ts";
import { relocationsBetween, type Section } from "./section.ts";
import { type LabelFinder, namesIn } from "./target-names.ts";

/** A number, alone or as a function's argument. */
export const NUMBER = /(?<![\w.@$"])(?:\w+\((-?(?:0x[\da-f]+|\d+))\)|(-?(?:0x[\da-f]+|\d+)))(?![\w.])/gi;

/** An instruction or a bundle that relocations change. */
interface RelocatedCode {
  readonly address: number;
  readonly bytes: Uint8Array;
  readonly relocations: readonly ElfRelocation[];
}

export class RelocatedText {
  readonly conventions: Conventions;
  readonly objects: ObjectConventions;
  readonly references: RelocationNamer;
  private readonly encoder: Encoder | Bundler;
  /** The texts of instructions, by their bytes and references. Code takes the same few addresses again and again. */
  private readonly known = new Map<string, string | undefined>();

  constructor(
    conventions: Conventions,
    objects: ObjectConventions,
    encoder: Encoder | Bundler,
    references: RelocationNamer,
  ) {
    this.conventions = conventions;
    this.objects = objects;
    this.encoder = encoder;
    this.references = references;
  }

  /** The text of what the printer last met, at `at`, and its size. Undefined unless it shows every relocation there. */
  statement(
    printer: InstructionPrinter | BundlePrinter,
    section: Section,
    at: number,
    end: number,
    labelAt: LabelFinder,
  ): { text: string; size: number } | undefined {
    const { size } = printer;
    const address = section.address + at;
    const relocations = relocationsBetween(section, address, address + size);
    if (relocations.some((each) => this.references.needsDirective?.(each))) return undefined;
    const data =
      relocations[0].address === address &&
      relocatedData(this, this.references, relocations[0], section.bytes.subarray(at, end));
    if (data && relocationsBetween(section, address, address + data.size).length === 1) return data;
    const code = { address, bytes: section.bytes.subarray(at, at + size), relocations };
    const text =
      printer instanceof InstructionPrinter
        ? remember(this.known, this.contentOf(code), () => this.instruction(printer, code))
        : this.bundle(printer, code, namesIn(section, labelAt));
    return text ? { text, size } : undefined;
  }

  /** One relocation may be for several instructions of `size` bytes, which only a pseudo-instruction can then show. */
  pseudo(
    texts: readonly AliasText[],
    section: Section,
    at: number,
    end: number,
    size: number,
  ): { text: string; size: number } | undefined {
    const address = section.address + at;
    for (const { mnemonic, names, rule } of texts) {
      const bytes = section.bytes.subarray(at, Math.min(end, at + size * rule.to.length));
      if (names.length !== 1 || bytes.length <= size) continue;
      const relocations = relocationsBetween(section, address, address + bytes.length);
      const [first] = relocations;
      if (relocations.length > 1 || first.addend === undefined || this.references.needsDirective?.(first)) continue;
      const reference = this.references.of(first);
      const text = reference && `${mnemonic} ${expressionOf(reference.name, "", reference.addend)}`;
      if (text && this.gives(text, { address, bytes, relocations }, [reference])) return { text, size: bytes.length };
    }
    return undefined;
  }

  /** A bundle's printer knows which operand a relocation belongs to. */
  private bundle(printer: BundlePrinter, code: RelocatedCode, names: AddressNames): string | undefined {
    const wanted = code.relocations.flatMap((each) =>
      each.addend === undefined ? [] : (this.references.of(each) ?? []),
    );
    const referenceAt: AddressNames["referenceAt"] = (address) => {
      const found = wanted.find((each) => each.address === address);
      if (found === undefined) return undefined;
      return {
        type: found.type,
        text: (suffix, bias) => expressionOf(found.name, suffix, found.addend - BigInt(bias)),
      };
    };
    const unlabelled = printer.uncheckedText(code.bytes, { labelAt: () => undefined, describe: () => {}, referenceAt });
    const isExact = unlabelled && wanted.length === code.relocations.length && this.gives(unlabelled, code, wanted);
    return isExact ? printer.uncheckedText(code.bytes, { ...names, referenceAt }) : undefined;
  }

  /** All that the text of an instruction depends on. */
  private contentOf({ address, bytes, relocations }: RelocatedCode): string {
    let content = bytes.join();
    for (const each of relocations) {
      const { name = "", addend } = this.references.of(each) ?? {};
      content += `\n${each.address - address} ${each.type} ${each.addend === undefined} ${addend} ${name}`;
    }
    return content;
  }

  /** Tries each relocation's symbol in place of each number of an instruction. */
  private instruction(printer: InstructionPrinter, code: RelocatedCode): string | undefined {
    let text = printer.uncheckedText(code.bytes);
    const target = printer.out.targetStart < 0 ? undefined : printer.out.target;
    const shown: SymbolReference[] = [];
    for (const relocation of code.relocations) text = text && this.substitute(text, relocation, code, target, shown);
    return text;
  }

  /** Whether the text assembles to these bytes and these references. */
  private gives(
    text: string,
    { address, bytes, relocations }: RelocatedCode,
    wanted: readonly SymbolReference[],
  ): boolean {
    const { encoder } = this;
    const input = new Input(toUtf8(`${text}\n`), this.conventions);
    const links = new Map<number, Link>();
    input.address = address;
    input.links = links;
    let needsLongerForm = false;
    const relax = (): void => {
      needsLongerForm = true;
    };
    input.relaxation = { isRelaxed: () => false, relax, noteBranch: () => {} };
    input.symbols = {
      section: this,
      isPreemptible: () => true,
      lookUp: (name) =>
        wanted.some((each) => each.name === name)
          ? { value: 0n, base: { name, section: undefined, offset: 0n }, late: true, pending: false }
          : undefined,
    };
    if (!encoder.read(input) || encoder.size !== bytes.length || needsLongerForm) return false;
    // An addend that was in the bytes has moved into the text.
    const keepsBytes = relocations.every(({ addend }) => addend !== undefined);
    if (keepsBytes && bytes.some((byte, index) => byte !== encoder.bytes[index])) return false;
    const made = [...links.values()].flatMap(({ term, rules, inLiteral }) => {
      const origin = inLiteral ? address + bytes.length - input.literalSize : address;
      const name = term.base?.name ?? "";
      return rules.map(({ type, offset, bias = 0 }) =>
        keyOf({ address: origin + offset, type, name, addend: term.value + BigInt(bias) }),
      );
    });
    return `${made.sort()}` === `${wanted.map(keyOf).sort()}`;
  }

  private substitute(
    text: string,
    relocation: ElfRelocation,
    code: RelocatedCode,
    target: number | undefined,
    shown: SymbolReference[],
  ): string | undefined {
    const suffixes = this.objects.relocationSuffixes?.filter(([type]) => type === relocation.type) ?? [];
    for (const { 0: whole, 1: argument, 2: alone, index } of text.matchAll(NUMBER)) {
      const number = printedInteger(argument ?? alone);
      const signed = BigInt.asIntN(8 * Math.min(8, code.address + code.bytes.length - relocation.address), number);
      const reference = this.references.of(relocation, target === undefined ? signed : BigInt(target - code.address));
      if (reference === undefined || (relocation.addend === undefined && !isHeld(signed, relocation, code, target)))
        continue;
      for (const [, suffix] of suffixes) {
        const symbol = expressionOf(reference.name, suffix, reference.addend);
        const candidate = text.slice(0, index) + symbol + text.slice(index + whole.length);
        if (!this.gives(candidate, code, [...shown, reference])) continue;
        shown.push(reference);
        return candidate;
      }
    }
    return undefined;
  }
}

export function printedInteger(digits: string): bigint {
  return digits.startsWith("-") ? -BigInt(digits.slice(1)) : BigInt(digits);
}

/** Whether a number of the text can be what a relocation finds in the bytes: a branch's offset, or all that follows. */
function isHeld(number: bigint, { address }: ElfRelocation, code: RelocatedCode, target: number | undefined): boolean {
  const held = code.bytes.subarray(address - code.address);
  return target !== undefined || held.every((byte, index) => byte === Number((number >> BigInt(8 * index)) & 255n));
}

function keyOf({ address, type, name, addend }: SymbolReference): string {
  return `${address} ${type} ${addend} ${name}`;
}
