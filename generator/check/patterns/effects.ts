// What an instruction does to the operands that selection gives it, by the semantics that the emulator runs.
import type { InstructionSpec, NumberRange, RegisterChoice } from "../../../runtime/match/types.ts";
import { isRegister, type OperandMeaning, type Register } from "../../../runtime/operands/meaning.ts";
import type { ProcessorSemantics } from "../../../tools/semantics/processor.ts";
import { type InstructionBehavior, refuse } from "../../../tools/semantics/table.ts";
import { SymbolicExecution } from "../../../tools/symbolic/execution.ts";
import { type BitVector, number, variable } from "../../../tools/symbolic/expression.ts";
import type { ByteStore, ConditionalJump, Surroundings } from "../../../tools/symbolic/machine-state.ts";
import { apply } from "../../../tools/symbolic/simplify.ts";
import { resize, slice } from "../../../tools/symbolic/slices.ts";
import { NO_INSTRUCTION, unknownSurroundings } from "../../../tools/symbolic/start.ts";
import type { Form, OperandKind } from "../../model/types/index.ts";
import { spaceAsMemory } from "./accesses.ts";
import {
  applyModifiers,
  defaultMeaning,
  fieldOfNumber,
  meaningOfText,
  plainField,
  registersFor,
} from "./operand-meanings.ts";
import type { SharedMachine } from "./processors.ts";
import type { RegisterHolder } from "./registers.ts";

/** How an input is given: in registers, as text, or else as a number. Without a range, that is inline or a label's. */
export interface OperandHolding {
  /** It tells this from the operand's other holdings. */
  readonly key: string;
  readonly choice?: RegisterChoice;
  readonly text?: string;
  readonly range?: NumberRange;
}

export interface HeldBits {
  readonly bits: BitVector;
  /** Undefined for a number. */
  readonly holder?: RegisterHolder;
}

/** Its variables, but for the inputs and the lane, are whatever the machine holds. */
export interface InstructionEffect {
  /** A variable for each. */
  readonly inputs: readonly HeldBits[];
  readonly outputs: readonly HeldBits[];
  readonly stores: readonly ByteStore[];
  readonly jumps: readonly ConditionalJump[];
  readonly traps: BitVector;
  /** The address spaces that it reaches by `in_space`, as memories. */
  readonly spaces: readonly string[];
  /** A register of the selector's that it sets, although it is no output. */
  readonly clobbered: string | undefined;
  /** The registers that it sets and that are in no bank, by the names of their variables. */
  readonly hidden: readonly string[];
}

export interface EffectSubject {
  readonly machine: SharedMachine;
  readonly isIn: (processorSet: string) => boolean;
  readonly behavior: InstructionBehavior;
  readonly form: Form;
  readonly spec: InstructionSpec;
}

export const LANE = "lane";

/** Any one of a processor's lanes. */
export function anyLane({ lanes }: ProcessorSemantics): BitVector | undefined {
  if (lanes === undefined) return undefined;
  const size = Math.max(1, Math.ceil(Math.log2(lanes.count)));
  const lane = resize(variable(LANE, size), 32);
  return 2 ** size === lanes.count ? lane : apply("urem", lane, number(lanes.count, 32));
}

/** `given` has what some registers hold, by keys such as `s 4`. */
function surroundingsOf(machine: SharedMachine, given: ReadonlyMap<string, BitVector>): Surroundings {
  const unknown = unknownSurroundings(machine.conventions.bigEndian);
  const lane = anyLane(machine.semantics);
  return {
    ...unknown,
    anyLane: lane,
    register(file, index, ofLane) {
      if (ofLane && ofLane !== lane) refuse("it reads another lane");
      const key = `${file.file} ${index}`;
      const value = given.get(key) ?? machine.start.constants.get(key) ?? unknown.register(file, index, ofLane);
      const first = machine.start.mask.get(key);
      if (first === undefined || lane === undefined) return value;
      return apply("or", value, slice(apply("shl", number(1, 128), lane), first, file.bits));
    },
  };
}

const keysOf = ({ file, index, count }: Register): string[] =>
  Array.from({ length: count }, (_, at) => `${file} ${index + at}`);

/** Gives each operand registers of its own. An output that is also an input has one name, and so the same. */
class RegisterPicker {
  readonly picked = new Map<string, Register>();
  private readonly machine: SharedMachine;

  constructor(machine: SharedMachine) {
    this.machine = machine;
  }

  pick(name: string, kind: OperandKind | undefined, choice: RegisterChoice | undefined): Register {
    const { semantics, banks } = this.machine;
    const { prefix, isFlag } = banks[choice?.bank ?? refuse(`selection gives $${name} no register`)];
    let register = this.picked.get(name);
    if (register === undefined && kind === undefined) {
      const file = [...semantics.files.values()].find((each) => each.file.toLowerCase() === prefix.toLowerCase());
      register = file && { file: file.file, index: 0, count: file.count };
    } else if (register === undefined) {
      const taken = new Set([...this.picked.values()].flatMap(keysOf));
      const isFree = (each: Register): boolean =>
        isFlag || (!semantics.aliasOf(each.file, each.index) && !keysOf(each).some((key) => taken.has(key)));
      const all = registersFor(kind, choice as RegisterChoice, prefix).filter(isRegister);
      // Those that instructions use without naming them are mostly at the ends of a file.
      register = [...all.slice(all.length / 2), ...all].find(isFree);
    }
    this.picked.set(name, register ?? refuse(`the description declares no state for ${prefix}`));
    return register as Register;
  }
}

/** A number as decoding its operand gives it back. */
function decoded(given: BitVector, kind: OperandKind | undefined, range: NumberRange | undefined): BitVector {
  const field = range && (range.literalBits ? { width: range.literalBits, signed: false } : plainField(kind, range));
  return field ? resize(resize(given, field.width), given.bits, field.signed) : given;
}

export function effectOf(
  subject: EffectSubject,
  holdings: readonly OperandHolding[],
  modifiers: string,
): InstructionEffect {
  const { machine, form, spec } = subject;
  const { semantics, banks } = machine;
  const kindOf = (name: string): OperandKind | undefined => form.operands.find((each) => each.name === name)?.kind;
  const optional = form.operands.filter((operand) => operand.optional);
  const operands: Record<string, OperandMeaning> = Object.fromEntries(
    optional.map((each) => [each.name, defaultMeaning(each)]),
  );
  const fields = Object.fromEntries([
    ...form.constants,
    ...optional.map((each) => [each.name, each.optional?.default]),
  ]);
  applyModifiers(`${spec.suffix ?? ""} ${modifiers}`, optional, operands, fields);
  const [given, numbers] = [new Map<string, BitVector>(), new Map<string, BitVector>()];
  const picker = new RegisterPicker(machine);
  const own = Object.assign(Object.create(semantics), { isIn: subject.isIn });
  const spaces = new Set<string>();
  const memoryOfSpace = (space: number): string => {
    spaces.add(spaceAsMemory(space));
    return spaceAsMemory(space);
  };
  const execution = new SymbolicExecution(own, { ...surroundingsOf(machine, given), memoryOfSpace });
  const place = (name: string, choice: RegisterChoice | undefined): Register => {
    const register = picker.pick(name, kindOf(name), choice);
    operands[name] = register;
    return register;
  };

  const inputs = holdings.map(({ choice, text, range }, index) => {
    const name = spec.operandNames[spec.outputs.length + index];
    const kind = kindOf(name);
    const register = choice && place(name, choice);
    const bits = variable(`input ${index}`, register ? execution.operands.bitsOf(register) : 64);
    if (register) {
      const size = bits.bits / register.count;
      for (const [at, key] of keysOf(register).entries()) given.set(key, slice(bits, at * size, size));
    } else if (text !== undefined) {
      const meaning = meaningOfText(
        form.operands.find((each) => each.name === name),
        text,
      );
      operands[name] = meaning ?? refuse("an operand is text that only an assembler can read");
    } else {
      const field = fieldOfNumber(kind, range);
      if (field !== undefined) fields[name] = field;
      operands[name] = 0;
      numbers.set(name, decoded(bits, kind, range));
    }
    return { bits, register, choice };
  });
  const places = spec.outputs.map(({ registers: [choice] }, index) => ({
    register: place(spec.operandNames[index], choice),
    choice,
  }));

  execution.numbers = numbers;
  const { format, size } = form.layout;
  execution.run({ ...NO_INSTRUCTION, record: spec.name, format, size, operands, fields }, subject.behavior);
  execution.lane = anyLane(semantics);

  const { state, operands: access } = execution;
  const holderOf = (register: Register, { bank }: RegisterChoice): RegisterHolder => {
    const bits = access.bitsOf(register);
    const { isFlag, holdsBooleans = false } = banks[bank] as { isFlag: boolean; holdsBooleans?: boolean };
    const hasEachLane = state.fileOf(register).isScalar && bits >= (semantics.lanes?.count ?? Number.POSITIVE_INFINITY);
    const isMask = hasEachLane && (!isFlag || access.masks.has(keysOf(register)[0]));
    return {
      bits,
      lane: isMask ? execution.lane : undefined,
      isBoolean: isFlag || holdsBooleans,
      isSpread: machine.conditionBanks.has(bank),
    };
  };
  const outputKeys = new Set(places.flatMap(({ register }) => keysOf(register)));
  const isSelected = (file: string): boolean => machine.selectedFiles.has(file.toLowerCase());
  const stray = [...state.writes.values()].find(
    ({ file: { file }, index }) => !outputKeys.has(`${file} ${index}`) && isSelected(file),
  );
  const [strayOperand] =
    [...picker.picked].find(([, each]) => keysOf(each).includes(`${stray?.file.file} ${stray?.index}`)) ?? [];
  return {
    inputs: inputs.map(({ bits, register, choice }) => ({
      bits,
      holder: register && choice && holderOf(register, choice),
    })),
    outputs: places.map(({ register, choice }) => ({
      bits: access.readBits(register, 0, access.bitsOf(register), true),
      holder: holderOf(register, choice),
    })),
    stores: state.stores,
    jumps: state.jumps,
    traps: state.traps,
    spaces: [...spaces],
    clobbered: strayOperand ? `$${strayOperand}` : stray?.file.file,
    hidden: [...state.writes.values()].flatMap(({ file: { file }, index }) =>
      isSelected(file) ? [] : `${file} ${index}`,
    ),
  };
}
