// A function's heading and what it returns, with the registers that its calling convention gives them.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { mapList } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import type { Unit } from "../machine/code.ts";
import type { LinkedSymbol } from "../machine/symbols.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention, Passing, Reservation } from "../patterns/tables.ts";
import {
  type ArgumentPiece,
  isConverted,
  isReserved,
  type Passed,
  placeValues,
  receive,
  send,
  without,
} from "../select/convention.ts";
import { type Attribute, checkValueAttributes, isHarmless, readAttachment, refuseAttribute } from "./attributes.ts";
import type { IrModule } from "./module.ts";
import { chooseSubtarget } from "./subtarget.ts";
import { defineSymbol, type Linkage } from "./symbols.ts";
import type { IrType } from "./types.ts";
import type { ValueReader } from "./values.ts";

/** The names of LLVM's calling conventions end in `cc`, or start with that of a target or a language. */
const CONVENTION = /cc$|^(amdgpu|ptx|spir|riscv|aarch64|x86)_/;
const DENORMAL_MODES = ['"denormal-fp-math"', '"denormal-fp-math-f32"'];
const CPU = '"target-cpu"';
const FEATURES = '"target-features"';
/** Constants follow these, which cannot be read as attributes. */
const EXTRA_DATA = /^(prefix|prologue|personality|gc|partition)$/;

interface Placed extends Passed {
  readonly span: Span;
}

interface Parameter extends Placed {
  readonly label: string;
}

export class FunctionSignature {
  readonly symbol: LinkedSymbol;
  readonly span: Span;
  readonly convention: Convention;
  /** Those of the processor in the mode that the function asks for. */
  readonly patterns: Patterns;
  readonly flushesDenormals: boolean;
  private readonly module: IrModule;
  private readonly values: ValueReader;
  private readonly attributes = new Map<string, Attribute>();
  private readonly resultAttributes: readonly string[];
  private readonly returned: IrType;
  private readonly parameters: readonly Parameter[];
  private readonly incoming: readonly (readonly ArgumentPiece[])[];

  /** Reads from after the linkage to the start of the block, and defines the parameters. */
  constructor(module: IrModule, values: ValueReader, linkage: Linkage) {
    const { tokens, types, graph } = values;
    this.module = module;
    this.values = values;
    const leading = values.attributes();
    const [first] = leading;
    const known = module.patterns.processor.conventions;
    const isNamed = first && (CONVENTION.test(first.name) || known.some(({ name }) => name === first.name));
    this.resultAttributes = checkValueAttributes(isNamed ? leading.slice(1) : leading);
    this.returned = types.read();
    this.span = tokens.span;
    if (tokens.text[0] !== "@") tokens.expected("the function's name");
    const global = tokens.next();
    this.parameters = readParameters(values);
    const trailing = readTrailer(module);
    for (const each of trailing) this.attributes.set(each.name, each);

    const { attributes } = this;
    this.patterns = chooseSubtarget(module.patterns, module.modes, attributes.get(CPU), attributes.get(FEATURES));
    this.convention = this.findConvention(isNamed ? first.name + first.value : "ccc");
    const check = (each: Attribute): void => this.check(each);
    this.symbol = defineSymbol(global, this.span, linkage, trailing, check, this.convention.alignment);
    module.define(global, this.span, this.symbol);
    this.flushesDenormals = DENORMAL_MODES.some((name) => flushes(attributes.get(name)));

    this.incoming = this.place(this.parameters, without(this.convention.arguments, this.reservations(-1)));
    for (let index = 0; index < this.parameters.length; index++) {
      const parameter = this.parameters[index];
      const obstacle = this.obstacle(parameter, this.incoming[index]);
      if (obstacle) {
        values.unusable.set(parameter.label, obstacle);
        continue;
      }
      graph.start = parameter.span.start;
      const passed = this.convention.extendsArguments ? parameter : { type: parameter.type, attributes: [] };
      const node = receive(graph, passed, this.incoming[index], this.patterns.table.banks);
      values.define(parameter.label, node, parameter.span);
    }
  }

  /** Reads what follows `ret`, and adds to `roots` the nodes to leave in registers. */
  readReturned(roots: Node[]): { results: Unit[]; resultBanks: number[] } {
    const { values, returned, resultAttributes: attributes } = this;
    const { span } = values.tokens;
    const type = values.types.read();
    if (type.value !== returned.value || type.size !== returned.size)
      fail("this is not the function's return type", span);
    if (type.element && type.value.bits === 0) fail("returning an array is not supported", span);
    const nodes = type.fields ? values.structure(type) : type.size === 0 ? [] : [values.read(type.value)];
    const passed = mapList(nodes, (node) => ({ type: node.type, attributes, span }));
    const outgoing = this.place(passed, this.convention.results);
    const resultBanks: number[] = [];
    outgoing.forEach((pieces, index) => {
      const obstacle = nodes[index].op === "undef" ? undefined : this.obstacle(passed[index], pieces);
      if (obstacle) fail(obstacle, span);
      for (const part of send(values.graph, nodes[index], passed[index], pieces, this.patterns.table.banks)) {
        roots.push(part);
        resultBanks.push(pieces[0].bank);
      }
    });
    return { results: unitsOf(outgoing), resultBanks };
  }

  /**
   * The arguments' registers, given the nodes that are left after simplification. Where the convention drops unused
   * inputs, the others move up, and the notes say so.
   */
  placeArguments(nodes: readonly Node[]): { units: Unit[]; notes: string[] } {
    const { parameters, incoming, convention } = this;
    if (convention.dropsUnused === 0) return { units: unitsOf(incoming), notes: [] };
    const used = new Set<unknown>();
    for (const node of nodes) if (node.op === "argument") used.add(node.data);
    let enabled = this.keptInputs();
    const dropped: Parameter[] = [];
    let input = 0;
    parameters.forEach((parameter, index) => {
      if (input === convention.dropsUnused || parameter.attributes.includes("inreg")) return;
      if (incoming[index].some((piece) => used.has(piece))) enabled |= 1 << input;
      if (((enabled >> input++) & 1) === 0) dropped.push(parameter);
    });
    const taken = parameters.filter((parameter) => !dropped.includes(parameter));
    const units = unitsOf(incoming.filter((_, index) => !dropped.includes(parameters[index])));
    const notes = mapList(
      dropped,
      ({ label }) => `${label.replace(/[^ -~]/g, "?")} is not used, so it has no register`,
    );
    const reserved = this.reservations(enabled);
    if (dropped.length === 0 && reserved.length === 0) return { units, notes };
    const placed = unitsOf(this.place(taken, without(convention.arguments, reserved)));
    let moved: Reservation | undefined;
    for (const [index, unit] of units.entries()) {
      unit.register = placed[index].register;
      moved ??= reserved.find(({ bank, note }) => bank === unit.bank && note !== "");
    }
    return { units, notes: moved ? [...notes, moved.note] : notes };
  }

  /** Why a value cannot be read from its registers or put in them, though it takes them up. */
  private obstacle({ type }: Passed, [{ bank }]: readonly ArgumentPiece[]): string | undefined {
    const { convention, patterns } = this;
    return isConverted(type, convention, patterns.table.banks[bank])
      ? `'${convention.name}' converts a ${type.name} to pass it on ${patterns.name}, which is not supported`
      : undefined;
  }

  private keptInputs(): number {
    const kept = this.attributes.get(`"${this.convention.keptByAttribute}"`);
    if (kept === undefined) return 0;
    const mask = Number(kept.value.replace(/^0(?=\d)/, "0o"));
    return /^\w+$/.test(kept.value) && mask < 2 ** 32 ? mask : fail(`${kept.name} must be a number`, kept.span);
  }

  /** `inputs` has a bit for each input that has registers. */
  private reservations(inputs: number): Reservation[] {
    const has = (name: string): boolean => this.attributes.has(`"${name}"`);
    return this.convention.reserved.filter((each) => isReserved(each, has, inputs, this.module.system));
  }

  private findConvention(wanted: string): Convention {
    const { processor, name } = this.patterns;
    const convention = processor.conventions.find((each) => each.name === (wanted === "cc0" ? "ccc" : wanted));
    const system = convention?.notOnSystems.find((each) => this.module.system.includes(each));
    if (convention && system === undefined) return convention;
    return fail(`the calling convention '${wanted}' is not supported on ${system ?? name}`, this.span);
  }

  private check(attribute: Attribute): void {
    const { name } = attribute;
    const { conventions, harmless } = this.patterns.processor;
    if (isHarmless(attribute, harmless) || name === CPU || name === FEATURES || DENORMAL_MODES.includes(name)) return;
    const isRead = ({ keptByAttribute, reserved }: Convention): boolean =>
      `"${keptByAttribute}"` === name || reserved.some((each) => each.unlessAttributes.includes(name.slice(1, -1)));
    if (name[0] !== '"' || !conventions.some(isRead)) refuseAttribute(attribute);
  }

  private place(passed: readonly Placed[], passings: readonly Passing[]): ArgumentPiece[][] {
    return mapList(placeValues(passed, passings, this.patterns.table.banks), (pieces, index) => {
      if (pieces) return pieces;
      const { type, span } = passed[index];
      return fail(`'${this.convention.name}' has no registers for this ${type.name}`, span, {
        message: "tdgen passes values only in registers, and never on the stack",
      });
    });
  }
}

function flushes(mode: Attribute | undefined): boolean {
  return mode !== undefined && !/^(ieee(,ieee)?)?$/.test(mode.value);
}

function readParameters(values: ValueReader): Parameter[] {
  const { tokens, types } = values;
  let unnamed = 0;
  tokens.expect("(");
  return tokens.list(")", () => {
    const { span } = tokens;
    if (tokens.at("...")) tokens.fail("a variable number of arguments is not supported");
    const type = types.readValue().value;
    const attributes = checkValueAttributes(values.attributes());
    const label = tokens.text[0] === "%" ? tokens.next() : `%${unnamed}`;
    if (/^%\d+$/.test(label)) unnamed = Number(label.slice(1)) + 1;
    return { type, attributes, span, label };
  });
}

/** Reads from after the parameters to the start of the block. */
function readTrailer({ tokens, groups, harmless }: IrModule): Attribute[] {
  const attributes: Attribute[] = [];
  while (!tokens.accept("{")) {
    if (tokens.text[0] === "!") readAttachment(tokens, harmless);
    else if (EXTRA_DATA.test(tokens.text)) tokens.fail(`'${tokens.text}' is not supported`);
    else if (!/^[a-z"#]/.test(tokens.text)) tokens.expected("'{'");
    else for (const each of groups.read(tokens)) attributes.push(each);
  }
  return attributes;
}

function unitsOf(values: readonly (readonly ArgumentPiece[])[]): Unit[] {
  const all: Unit[] = [];
  for (const pieces of values) for (const { units } of pieces) for (const unit of units) all.push(unit);
  return all;
}
