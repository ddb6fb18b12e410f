// The encoder of a processor that has rewrites. It reads aliases too, and gives each statement its shortest form.

import { storeLiteral } from "../../runtime/codec/literals.ts";
import type { InstructionPattern, Rewrites } from "../../runtime/codec/rewrites.ts";
import { LONGEST_FORMAT, MOST_SLOTS, type Row, type Table } from "../../runtime/codec/types.ts";
import { remember } from "../../runtime/memo.ts";
import type { Input } from "../../runtime/operands/input.ts";
import { Encoder, SIZE_FAULT } from "../encoder/encoder.ts";
import { AliasText } from "./alias-text.ts";
import { type NumberedInstruction, RewriteMatcher, type Variables } from "./matcher.ts";

/** By variable, where the text of each that is left to the linker starts. */
type Linked = ReadonlyMap<string, number>;

const NOT_LINKED: Linked = new Map();

export class RewritingEncoder extends Encoder {
  readonly rewriter: RewriteMatcher;
  /** In the order in which they are tried. */
  readonly texts: readonly AliasText[];
  private readonly textsByMnemonic = new Map<string, AliasText[]>();
  private readonly isBigEndian: boolean;
  private readonly fields = new Int32Array(MOST_SLOTS);
  private readonly scratch = new Int32Array(LONGEST_FORMAT / 4);
  private readonly scratchBytes = new Uint8Array(this.scratch.buffer);

  constructor(table: Table, rules: Rewrites) {
    super(table);
    this.rewriter = new RewriteMatcher(table.rows, rules);
    this.isBigEndian = table.conventions.bigEndian;
    this.texts = rules.aliases.map((rule) => new AliasText(rule, this.rewriter));
    for (const text of this.texts) {
      const otherNames = table.aliases.filter(([, mnemonic]) => mnemonic === text.mnemonic).map(([name]) => name);
      for (const name of [text.mnemonic, ...otherNames])
        remember(this.textsByMnemonic, name.toLowerCase(), () => []).push(text);
    }
  }

  override get mnemonics(): readonly string[] {
    return [...new Set([...super.mnemonics, ...this.textsByMnemonic.keys()])].filter((name) => name !== "");
  }

  /** Returns the row of the first instruction that it gives. */
  override read(input: Input): Row | undefined {
    input.peek();
    const start = input.at;
    input.usedFunction = false;
    const own = super.read(input);
    if (own !== undefined) {
      if (!this.rewriter.isReplaceable(own[3]) || input.literalSize > 0) return own;
      const isLinked = (input.links?.size ?? 0) > 0;
      // A branch that the linker completes is read again, with the label of its longer form.
      const row = this.place(input, this.rewriter.numbered(own, this.values), isLinked, false);
      if (row !== undefined) return row;
    }
    input.at = start;
    const mnemonic = input.symbol()?.toLowerCase();
    const row = mnemonic === undefined ? undefined : this.readAlias(input, mnemonic);
    if (row !== undefined) return row;
    input.at = start;
    return this.readAlias(input, "");
  }

  private readAlias(input: Input, mnemonic: string): Row | undefined {
    const start = input.at;
    for (const text of this.textsByMnemonic.get(mnemonic) ?? []) {
      if (input.links?.size) input.links.clear();
      input.literalSize = 0;
      input.usedFunction = false;
      const variables = text.read(input);
      if (variables !== undefined) {
        const row = this.rewriter.holds(text.rule.when, variables) ? this.expand(input, text, variables) : undefined;
        if (row !== undefined) return row;
        const isShort = input.leastSize > 0 && text.rule.to.length > 1;
        input.refuse(start, isShort ? SIZE_FAULT : this.whyNot(input, text));
      }
      input.at = start;
    }
    return undefined;
  }

  private whyNot({ forms }: Input, { rule, mnemonic }: AliasText): string {
    if (!forms.relaxes && this.rewriter.relaxationsOf(rule.to[0][0]).length > 0)
      return "the label is out of reach, and relaxation is switched off";
    return `no instructions that '${mnemonic || rule.text}' stands for can take these operands`;
  }

  private expand(input: Input, { rule, names, starts }: AliasText, variables: Variables): Row | undefined {
    const { links } = input;
    const isLinked = links !== undefined && links.size > 0;
    if (rule.to.length === 1) {
      const instruction = this.rewriter.build(rule.to[0], variables, this.rewriter.rowOf(rule.to[0][0])[2].layout.size);
      return this.place(input, instruction, isLinked, rule.isFar === true);
    }
    const linked = names.flatMap((name, slot) => (links?.has(starts[slot]) ? [[name, starts[slot]] as const] : []));
    const labels = names.filter((name) => this.rewriter.codingOf(rule.operands[name]).isLabel);
    return this.placeAll(input, rule.to, variables, labels, new Map(linked));
  }

  /** Writes the shortest form of an instruction that fits, and that is as long as the statement must be. */
  private place(input: Input, written: NumberedInstruction, isLinked: boolean, mayRelax: boolean): Row | undefined {
    const { rewriter, fields } = this;
    const { forms, leastSize, literalSize } = input;
    const instruction =
      forms.compresses && forms.relaxes && input.labels !== 0 ? rewriter.regrown(written, fields) : written;
    const relaxations = forms.relaxes ? rewriter.relaxationsOf(instruction.row[3]) : [];
    const mayCompress = forms.compresses && !isLinked && !input.usedFunction && literalSize === 0;
    const short = mayCompress ? rewriter.compressed(instruction, fields) : undefined;
    if (short !== undefined && short.row[2].layout.size >= leastSize) return this.writeOnly(input, short);
    const isLongEnough = instruction.row[2].layout.size + literalSize >= leastSize;
    if (isLongEnough && !(isLinked && relaxations.length > 0) && rewriter.fits(instruction, fields))
      return this.writeOnly(input, instruction);
    for (const rule of mayRelax ? relaxations : []) {
      const { from, to } = rule;
      const variables = rewriter.match(rule, instruction);
      if (variables === undefined) continue;
      const label = String(from[1][instruction.row[2].operandNames[rewriter.labelIndex(instruction.row)]]);
      const linked = isLinked ? new Map([...(input.links?.keys() ?? [])].map((at) => [label, at])) : NOT_LINKED;
      const row =
        to.length === 1
          ? this.place(input, rewriter.build(to[0], variables), isLinked, true)
          : this.placeAll(input, to, variables, [label], linked);
      if (row !== undefined) return row;
    }
    return undefined;
  }

  /** Writes several instructions. One that depends on an address is never compressed. */
  private placeAll(
    input: Input,
    patterns: readonly InstructionPattern[],
    variables: Variables,
    labels: readonly string[],
    linked: Linked,
  ): Row | undefined {
    const { rewriter, fields } = this;
    const addresses = [...labels, ...linked.keys()];
    const sizeOf = ({ row }: NumberedInstruction): number => row[2].layout.size;
    for (const compresses of input.forms.compresses && !input.usedFunction ? [true, false] : [false]) {
      const mayCompress = patterns.map((pattern) => compresses && !dependsOn(pattern, addresses));
      const shortest = (index: number, numbers: Variables, end: number): NumberedInstruction => {
        const long = rewriter.build(patterns[index], numbers, end);
        return (mayCompress[index] && rewriter.compressed(long, fields)) || long;
      };
      const longest = patterns.reduce((sum, [record]) => sum + rewriter.rowOf(record)[2].layout.size, 0);
      const sizes = patterns.map((_, index) => sizeOf(shortest(index, variables, longest)));
      const total = sizes.reduce((sum, size) => sum + size);
      if (total < input.leastSize) continue;
      const offsets: number[] = [];
      let first: Row | undefined;
      this.size = 0;
      for (const [index, pattern] of patterns.entries()) {
        // A label that is passed on as it is counts from the instruction that takes it.
        const moved = labels.filter((name) => takes(pattern, name) && !linked.has(name));
        const numbers = new Map(variables);
        for (const name of moved) numbers.set(name, (variables.get(name) as number) - this.size);
        const instruction = shortest(index, numbers, total - this.size);
        if (sizeOf(instruction) !== sizes[index] || !rewriter.fits(instruction, fields)) return undefined;
        first ??= instruction.row;
        offsets.push(this.size);
        this.append(instruction.row);
      }
      for (const [name, at] of linked)
        moveLink(input, at, offsets[patterns.findIndex((each) => takes(each, name))] ?? 0);
      return first;
    }
    return undefined;
  }

  /** Writes the instruction whose fields were last worked out. */
  private writeOnly(input: Input, instruction: NumberedInstruction): Row {
    this.size = 0;
    this.append(instruction.row);
    storeLiteral(input, this.bytes, this.size, this.isBigEndian);
    this.size += input.literalSize;
    if (input.labels === 1) this.noteBranch(input, instruction);
    return instruction.row;
  }

  private append([, opcode, { layout, match }]: Row): void {
    this.scratch.set(match);
    layout.encode(this.scratch, opcode, this.fields);
    for (let index = 0; index < layout.size; index++) this.bytes[this.size++] = this.scratchBytes[index];
  }

  /** Lets the relaxer see which branches the growth of others will put out of reach. */
  private noteBranch(input: Input, { row, numbers }: NumberedInstruction): void {
    const index = this.rewriter.labelIndex(row);
    const [range] = this.rewriter.codingOf(row[2].operands[row[2].textOrder[index]]).ranges ?? [];
    if (range !== undefined) input.branch = { distance: numbers[index], reach: { min: range[0], max: range[1] } };
  }
}

function takes({ 1: given }: InstructionPattern, name: string): boolean {
  return Object.values(given).includes(name);
}

/** A formula may name any variable. */
function dependsOn({ 1: given }: InstructionPattern, names: readonly string[]): boolean {
  return Object.values(given).some((each) =>
    typeof each === "object" ? "formula" in each && names.length > 0 : names.includes(each as string),
  );
}

function moveLink({ links }: Input, at: number, by: number): void {
  const link = links?.get(at);
  if (link) links?.set(at, { ...link, rules: link.rules.map((rule) => ({ ...rule, offset: rule.offset + by })) });
}
