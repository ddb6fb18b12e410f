// A row of the description, with what the packet rules need to know about it worked out once.
import {
  Context,
  type EffectsDefinition,
  type Immediate,
  isRegister,
  type Layout,
  meaningOf,
  type Operand,
  type TextForm,
  type TextRow,
} from "tdgen/runtime";
import { maskOf } from "./bits.js";
import { ExtendableNumber } from "./constant.js";
import type { HexagonOperandTraits, HexagonTraits, Parameters } from "./traits.js";

export type HexagonRow = TextRow<HexagonTraits, HexagonOperandTraits>;
export type HexagonForm = TextForm<HexagonTraits, HexagonOperandTraits>;

/** An operand that names registers which the instruction writes. */
export interface Destination {
  readonly slot: number;
  readonly file: number;
  readonly span: number;
  readonly numbers: readonly number[] | undefined;
  readonly isUpdated: boolean;
  /** An address that a load or a store updates, or an index that a vector instruction does, as opposed to a result. */
  readonly isAddress: boolean;
}

/** What an operation does or demands, as bits, so that a packet with none of a kind skips that rule. */
export const IS = {
  load: 1,
  store: 2,
  branch: 4,
  vector: 8,
  /** It limits what else may be in the packet. */
  exclusive: 16,
  /** It limits what may be in slot 1. */
  restrictive: 32,
  newValue: 64,
  newCondition: 128,
  temporary: 256,
  compound: 512,
  prefersSlot3: 1024,
} as const;

const GUARD = /if \((!?)(?:\$(\d)|[a-z](\d))(\.new)?\)/;

export class Operation {
  readonly record: string;
  readonly form: HexagonForm;
  readonly traits: HexagonTraits;
  readonly opcode: number;
  readonly layout: Layout;
  /** As the text has them. */
  readonly operands: readonly Operand[];
  readonly kinds: number;
  readonly slots: number;
  /** Whether it is of a kind that may have a short form. */
  readonly mayBeHalf: boolean;
  readonly pipes: readonly number[];
  /** How many choices of HVX pipes it has. */
  readonly pipeChoices: number;
  readonly targets: readonly Destination[];
  /** By file, the registers that it writes without naming them. */
  readonly alsoWrites: readonly number[];
  readonly constantSlot: number;
  readonly constant: ExtendableNumber | undefined;
  readonly newValueSlot: number;
  /** Its predicate is the operand in `guardSlot`, or else `fixedGuard`. Both are -1 if it always runs. */
  readonly guardSlot: number;
  readonly fixedGuard: number;
  readonly isNegated: boolean;

  constructor(
    [, opcode, form, record]: HexagonRow,
    operands: readonly Operand[],
    effects: EffectsDefinition,
    parameters: Parameters,
  ) {
    const { traits, roles } = form;
    this.record = record;
    this.form = form;
    this.traits = traits;
    this.opcode = opcode | 0;
    this.layout = form.layout;
    this.operands = operands;
    this.slots = maskOf(traits.slots);
    this.pipes = traits.pipes ?? [];
    this.pipeChoices = this.pipes.filter((set) => set !== 0).length;
    this.constant = operands.find((operand) => operand instanceof ExtendableNumber);
    this.constantSlot = this.constant ? operands.indexOf(this.constant) : -1;
    this.newValueSlot = roles.findIndex(({ newValue }) => newValue !== undefined);

    const [, negation, slot, fixed, dotNew] = GUARD.exec(form.template) ?? [];
    this.guardSlot = roles[Number(slot)]?.file === parameters.conditionFile ? Number(slot) : -1;
    this.fixedGuard = fixed === undefined ? -1 : Number(fixed);
    this.isNegated = negation === "!";

    this.targets = targetsOf(form, parameters);
    this.alsoWrites = parameters.files.map((_, file) => implicitWrites(effects, file, parameters));
    this.kinds =
      (traits.loads ? IS.load : 0) |
      (traits.stores ? IS.store : 0) |
      (traits.branches ? IS.branch : 0) |
      (traits.vector ? IS.vector : 0) |
      (traits.alone || traits.onlyWithArithmetic ? IS.exclusive : 0) |
      (traits.emptiesSlot1 || traits.noStoreInSlot1 || traits.onlyAluInSlot1 ? IS.restrictive : 0) |
      (this.newValueSlot >= 0 ? IS.newValue : 0) |
      (traits.isCompound ? IS.compound : 0) |
      (traits.prefersSlot3 ? IS.prefersSlot3 : 0) |
      (dotNew ? IS.newCondition : 0) |
      (traits.temporary ? IS.temporary : 0);
    const isPlain = !(this.kinds & (IS.vector | IS.newValue)) && !traits.isNop;
    this.mayBeHalf = isPlain && Boolean(traits.alu || this.kinds & (IS.load | IS.store | IS.branch));
  }
}

/** Those of a scalar file, as a bit for each. The status register has a rule of its own. */
function implicitWrites({ writes = [] }: EffectsDefinition, file: number, parameters: Parameters): number {
  const { files, generalFile, conditionFile, controlFile, status } = parameters;
  const registers = writes.filter(isRegister);
  if (registers.length === 0 || ![generalFile, conditionFile, controlFile].includes(file)) return 0;
  const first = meaningOf(files[file], 0, new Context());
  const mask = maskOf(
    registers.filter((each) => isRegister(first) && each.file === first.file).map(({ index }) => index),
  );
  return file === controlFile ? mask & ~(1 << status) : mask;
}

function targetsOf({ roles, traits, template }: HexagonForm, { generalFile }: Parameters): Destination[] {
  return roles.flatMap(({ written, updated = false, file, span = 1, numbers }, slot) => {
    if (!written || file === undefined) return [];
    const isBase = Boolean(traits.loads || traits.stores) && template.includes(`($${slot}`);
    const isAddress = file === generalFile && (isBase || (updated && traits.vector === true));
    return { slot, file, span, numbers, isUpdated: updated, isAddress };
  });
}

export function isImmediate(operand: Operand): operand is Immediate {
  return "toNumber" in operand;
}
