// A function's heading: its symbol, its processor's mode, its calling convention and its parameters.

import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import { NOTHING } from "../../../runtime/match/lists.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { UNTYPED } from "../../../runtime/match/value-type.ts";
import { memoizeWeakly } from "../../../runtime/memo.ts";
import { findConvention, keepRoomForLibraryCalls, type ResultShape } from "../abi/calls.ts";
import { FunctionEntry, type Parameter } from "../abi/entry.ts";
import { isReserved, type Passed } from "../abi/places.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Convention } from "../patterns/tables.ts";
import { type ParameterShape, StoredParameters } from "../ssa/argument-memory.ts";
import { EntryValues } from "../ssa/entry-values.ts";
import { StackFrame } from "../ssa/frame.ts";
import type { FunctionFacts, SsaFunction } from "../ssa/function.ts";
import {
  type Attribute,
  checkValueAttributes,
  isHarmless,
  readAttachment,
  refuseAttribute,
  requireHarmless,
} from "./attributes.ts";
import { STACK_GUARDS, VALUE_ATTRIBUTES } from "./harmless.ts";
import type { MetadataNodes } from "./metadata.ts";
import type { IrModule } from "./module.ts";
import { chooseSubtarget } from "./subtarget.ts";
import { defineSymbol, type Linkage } from "./symbols.ts";
import { type IrType, leavesOf } from "./types.ts";
import type { ValueReader } from "./values.ts";

/** The names of LLVM's calling conventions end in `cc`, or have an underscore after that of a target or a language. */
const CONVENTION = /cc$|^[a-z\d]+_/;
const DENORMAL_MODES = ['"denormal-fp-math"', '"denormal-fp-math-f32"'];
const CPU = '"target-cpu"';
const FEATURES = '"target-features"';
/** Constants follow these, which cannot be read as attributes. */
const EXTRA_DATA = /^(prefix|prologue|personality|gc|partition)$/;

/** Many functions share a group of attributes, so each of those is checked once. */
const acceptedOn = memoizeWeakly((_: Patterns) => new WeakSet<Attribute>());

export class FunctionSignature {
  readonly facts: FunctionFacts;
  readonly flushesDenormals: boolean;
  /** An attribute that asks for the stack to be guarded. */
  readonly stackGuard: Attribute | undefined;
  readonly returned: IrType;
  readonly resultAttributes: readonly string[];
  /** The name of the first block, if it has no label. */
  readonly firstLabel: string;
  private readonly module: IrModule;
  private readonly patterns: Patterns;
  private readonly attributes = new Map<string, Attribute>();
  private readonly list: ParameterList;
  private entered: FunctionEntry | undefined = undefined;

  /** Reads from after the linkage to the start of the first block. */
  constructor(values: ValueReader, linkage: Linkage, labelPrefix: string) {
    const { module, tokens, types } = values;
    const { attributes } = this;
    this.module = module;
    const leading = readLeading(values);
    this.resultAttributes = leading.attributes;
    this.returned = types.read();
    const { span } = tokens;
    if (tokens.text[0] !== "@") tokens.expected("the function's name");
    const global = tokens.next();
    const isInMemory = findConvention(module.patterns, leading.convention)?.argumentMemory !== undefined;
    this.list = readParameters(values, isInMemory);
    this.firstLabel = `%${this.list.unnamed}`;
    const attached = new Map<string, string>();
    const trailing = readTrailer(module, attached);
    for (let at = 0; at < trailing.length; at++) attributes.set(trailing[at].name, trailing[at]);

    const patterns = chooseSubtarget(module.patterns, module.modes, attributes.get(CPU), attributes.get(FEATURES));
    this.patterns = patterns;
    const convention = this.findConvention(leading.convention, span);
    const accepted = acceptedOn(patterns);
    const unchecked = trailing.filter((each) => !accepted.has(each));
    const accept = (attribute: Attribute): void => {
      this.check(attribute);
      accepted.add(attribute);
    };
    const symbol = defineSymbol(global, span, linkage, unchecked, accept, convention.alignment);
    module.define(global, span, symbol);
    this.flushesDenormals = DENORMAL_MODES.some((name) => flushes(attributes.get(name)));
    this.stackGuard = trailing.find(({ name }) => STACK_GUARDS.has(name));
    const rules = convention.lacksStack ? undefined : patterns.processor.frame;
    const frame = new StackFrame(rules, patterns.pointerTo(rules?.addressSpace ?? 0), convention.isEntryPoint);
    frame.limitRegisters((name) => attributes.get(`"${name}"`)?.value);
    const { argumentMemory } = convention;
    if (argumentMemory && (this.list.isVariadic || this.returned.size > 0))
      fail(`a function of '${convention.name}' has no result, and a fixed number of arguments`, span);
    this.facts = {
      symbol,
      span,
      patterns,
      convention,
      frame,
      labelPrefix,
      attributes,
      metadata: metadataReader(module.metadata, attached),
      entryValues: new EntryValues(patterns, convention),
      storedParameters: argumentMemory && new StoredParameters(argumentMemory, this.list.shapes),
      groupBytes: module.groupMemory.sizeFor(global),
    };
  }

  get entry(): FunctionEntry {
    return this.entered as FunctionEntry;
  }

  /** Gives the parameters their values, in the first block. */
  enter(ssa: SsaFunction, values: ValueReader): void {
    const { convention, span, storedParameters } = this.facts;
    const { parameters, names, isVariadic } = this.list;
    const has = (name: string): boolean => this.attributes.has(`"${name}"`);
    if (isVariadic) this.checkVariadic(convention, span);
    keepRoomForLibraryCalls(ssa);
    this.entered = new FunctionEntry(ssa, {
      parameters: storedParameters ? [] : parameters,
      isVariadic,
      result: resultShape(this.returned, this.resultAttributes, span),
      keptInputs: this.keptInputs(),
      reservations: (inputs) => convention.reserved.filter((each) => isReserved(each, has, inputs, this.module.system)),
    });
    const loaded = storedParameters?.load(ssa);
    for (const [index, { label, first, count, isAggregate, span: at }] of names.entries()) {
      const leaves = loaded?.[index] ?? this.entered.values.slice(first, first + count);
      const obstacle = leaves.find((leaf) => typeof leaf === "string");
      if (obstacle) values.unusable.set(label, obstacle);
      else values.define(label, isAggregate ? (leaves as Node[]) : (leaves[0] as Node), at.start);
    }
  }

  checkVariadic({ variadicSystem }: Convention, span: Span): void {
    if (variadicSystem !== undefined && !this.module.system.includes(variadicSystem))
      fail(`variable arguments are supported only where the module's triple has '${variadicSystem}'`, span);
  }

  findConvention(wanted: string, span: Span): Convention {
    const convention = findConvention(this.patterns, wanted === "cc0" ? "ccc" : wanted);
    const system = convention?.notOnSystems.find((each) => this.module.system.includes(each));
    if (convention && system === undefined) return convention;
    return fail(`the calling convention '${wanted}' is not supported on ${system ?? this.patterns.name}`, span);
  }

  private keptInputs(): number {
    const kept = this.attributes.get(`"${this.facts.convention.keptByAttribute}"`);
    if (kept === undefined) return 0;
    const mask = Number(kept.value.replace(/^0(?=\d)/, "0o"));
    return /^\w+$/.test(kept.value) && mask < 2 ** 32 ? mask : fail(`${kept.name} must be a number`, kept.span);
  }

  private check(attribute: Attribute): void {
    const { name } = attribute;
    const { conventions, harmless } = this.patterns.processor;
    if (isHarmless(attribute, harmless) || name === CPU || name === FEATURES || DENORMAL_MODES.includes(name)) return;
    const isRead = ({ keptByAttribute, reserved }: Convention): boolean =>
      `"${keptByAttribute}"` === name || reserved.some((each) => each.unlessAttributes.includes(name.slice(1, -1)));
    if (name[0] !== '"' || !conventions.some(isRead)) requireHarmless(attribute, harmless);
  }
}

/** A closure in the constructor would keep the function's whole graph for as long as its facts are kept. */
function metadataReader(nodes: MetadataNodes, attached: ReadonlyMap<string, string>): FunctionFacts["metadata"] {
  return (kind) => (attached.has(kind) ? nodes.itemsOf(attached.get(kind) as string) : undefined);
}

function flushes(mode: Attribute | undefined): boolean {
  return mode !== undefined && !/^(ieee(,ieee)?)?$/.test(mode.value);
}

export function resultShape(type: IrType, attributes: readonly string[], span: Span): ResultShape {
  return { leaves: leavesOf(type, span), attributes, size: type.size, alignment: type.alignment };
}

/** Reads what comes before the result's type, in a heading or a call. */
export function readLeading(values: ValueReader): { convention: string; attributes: string[] } {
  const leading = values.attributes();
  const first = leading.at(0);
  const isNamed =
    first &&
    !VALUE_ATTRIBUTES.has(first.name) &&
    (CONVENTION.test(first.name) || findConvention(values.module.patterns, first.name));
  const convention = isNamed ? first.name + first.value : "ccc";
  return { convention, attributes: checkValueAttributes(isNamed ? leading.slice(1) : leading) };
}

const NO_PASSING = { attributes: NOTHING, copied: undefined, alignment: 1 };

/**
 * Reads the attributes of a parameter or an argument. `alignment` is that of what it points to. `byValue` is the
 * attribute by which a pointer stands for that.
 */
export function readPassing(
  values: ValueReader,
  byValue = "byval",
): Pick<Passed, "attributes" | "copied"> & { alignment: number } {
  const { tokens, types } = values;
  const given = values.attributes();
  if (given.length === 0) return NO_PASSING;
  const aligned = given.find(({ name }) => name === "align");
  const alignment = Number(aligned?.value ?? 1) || 1;
  const found = given.find(({ name }) => name === byValue);
  for (const each of given) if (each.name === "byval" && each !== found) refuseAttribute(each);
  const attributes = checkValueAttributes(found ? given.filter((each) => each !== found) : given);
  if (found === undefined) return { attributes, copied: undefined, alignment };
  const { start } = tokens;
  tokens.moveTo(found.span.end);
  tokens.expect("(");
  const type = types.read();
  tokens.moveTo(start);
  return { attributes, copied: { size: type.size, alignment: aligned ? alignment : type.alignment }, alignment };
}

interface ParameterList {
  /** One for each leaf of a structure. */
  readonly parameters: readonly Parameter[];
  readonly names: readonly { label: string; span: Span; first: number; count: number; isAggregate: boolean }[];
  /** One for each name, if they are in memory. */
  readonly shapes: readonly ParameterShape[];
  readonly isVariadic: boolean;
  /** The number for the next thing that has no name. */
  readonly unnamed: number;
}

function readParameters(values: ValueReader, isInMemory: boolean): ParameterList {
  const { tokens, types } = values;
  const parameters: Parameter[] = [];
  const shapes: ParameterShape[] = [];
  let unnamed = 0;
  let isVariadic = false;
  tokens.expect("(");
  const names = tokens.list(")", () => {
    const { span } = tokens;
    if (isVariadic) tokens.expected("')'");
    isVariadic = tokens.accept("...");
    if (isVariadic) return [];
    const type = types.read();
    const { attributes, copied, alignment } = readPassing(values, isInMemory ? "byref" : "byval");
    if (isInMemory)
      shapes.push({
        size: (copied ?? type).size,
        alignment: (copied ?? type).alignment,
        leaves: copied ? undefined : leavesOf(type, span),
        addressSpace: copied ? undefined : type.addressSpace,
        pointeeAlignment: alignment,
      });
    const label = tokens.text[0] === "%" ? tokens.next() : `%${unnamed}`;
    if (/^%\d+$/.test(label)) unnamed = Number(label.slice(1)) + 1;
    const first = parameters.length;
    for (const leaf of leavesOf(type, span)) parameters.push({ type: leaf.type, attributes, copied, span, label });
    return { label, span, first, count: parameters.length - first, isAggregate: type.value === UNTYPED };
  });
  return { parameters, shapes, names: names.flat(), isVariadic, unnamed };
}

/** Reads from after the parameters to the start of the first block. `attached` gets each kind of metadata's node. */
function readTrailer({ tokens, groups, harmless }: IrModule, attached: Map<string, string>): Attribute[] {
  const attributes: Attribute[] = [];
  while (!tokens.accept("{")) {
    if (tokens.text[0] === "!") attached.set(tokens.text.slice(1), readAttachment(tokens, harmless));
    else if (EXTRA_DATA.test(tokens.text)) tokens.fail(`'${tokens.text}' is not supported`);
    else if (!/^[a-z"#]/.test(tokens.text)) tokens.expected("'{'");
    else for (const each of groups.read(tokens)) attributes.push(each);
  }
  return attributes;
}
