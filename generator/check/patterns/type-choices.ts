// The types at which a rule is tried, where it leaves them open.
import { conditionType, I1, typeNamed, type ValueType } from "../../../runtime/match/value-type.ts";
import { isLanewise, laneOperatorOf } from "../../../tools/compiler/graph/operators.ts";
import { isArithmetic } from "../../../tools/compiler/patterns/meaning.ts";
import { termsWithin } from "../../../tools/compiler/patterns/terms.ts";
import type { NodePattern, RuleModel } from "../../model/types/patterns.ts";
import { SPECIAL_OPERATIONS } from "./operations.ts";

export type TypeChoice = (shape: NodePattern) => ValueType;

/** Sizes of integers, for a rule with one open type and for one with several. */
export interface TriedSizes {
  readonly alone: readonly number[];
  readonly together: readonly number[];
  /** More choices than this are thinned out evenly. */
  readonly mostChoices: number;
}

const FLOATS = ["f16", "f32", "f64"];
/** Where each lane is computed by itself, two stand for any number. */
const PAIRS = ["v2i1", "v2i8", "v2i16", "v2i32", "v2i64", "v2f32"];
const VECTORS = ["v4i8", "v4i16", ...Array.from({ length: 14 }, (_, at) => `v${at + 3}i32`)];
/** Those of the prelude whose entry in the table, if they have one, does not show it. */
const FLOAT_OPERATIONS = /^(fneg|fabs|fmuladd|fcopysign|fminimum|fmaximum|fp_to_.int)$/;
const OWN_STAGES = new Set(["simplify", "split", "legalize", "expand", "select"]);

export const shapesWithin = (shape: NodePattern): NodePattern[] => [shape, ...shape.args.flatMap(shapesWithin)];

/** Whether what it matches names a float, or computes with one. */
export function hasFloats({ shape }: RuleModel): boolean {
  return shapesWithin(shape).some(({ op = "", inferred }) => {
    const { result = "", operands = "" } = laneOperatorOf(op) ?? {};
    if (typeof inferred === "string" && typeNamed(inferred).isFloat) return true;
    return /f/i.test(result + operands) || FLOAT_OPERATIONS.test(op);
  });
}

/** `named` are the types that the description's rules name. */
export function typeChoices(rule: RuleModel, sizes: TriedSizes, named: readonly string[]): TypeChoice[] {
  const shapes = shapesWithin(rule.shape);
  // The operands of a target's own statements have types that only it knows.
  const { op: root = "" } = rule.shape;
  if (!OWN_STAGES.has(rule.stage) && !isArithmetic(root) && !SPECIAL_OPERATIONS.has(root) && root !== "imm")
    return [({ inferred }) => typeNamed(typeof inferred === "string" ? inferred : "untyped")];
  const open = [...new Set(shapes.flatMap(({ inferred }) => (typeof inferred === "number" ? inferred : [])))];
  const terms = [rule.result, ...rule.guards].flatMap((term) => termsWithin(term));
  const ops = [...shapes.flatMap(({ op }) => op ?? []), ...terms.flatMap((term) => ("op" in term ? term.op : []))];
  const isByLane =
    rule.instructions.length === 0 &&
    !shapes.some(({ inferred }) => typeof inferred === "string" && typeNamed(inferred).lanes > 1) &&
    ops.every((op) => op === "imm" || op === "undef" || isLanewise(op));
  const integers = (open.length > 1 ? sizes.together : sizes.alone).map((bits) => `i${bits}`);
  const names = [...integers, ...FLOATS, ...PAIRS, ...(isByLane ? [] : [...VECTORS, ...named])];
  const types = [...new Set(names)].map(typeNamed).filter(({ bits }) => bits > 0);

  let choices = [new Map<number, ValueType>()];
  for (const variable of open) {
    choices = choices
      .flatMap((chosen) => types.map((type) => new Map(chosen).set(variable, type)))
      .filter((chosen) => shapes.every((shape) => isWellTyped(shape, (each) => typeIn(chosen, each))));
    const step = Math.ceil(choices.length / sizes.mostChoices);
    choices = choices.filter((_, index) => index % step === 0);
  }
  return choices.map((chosen) => (shape) => typeIn(chosen, shape) as ValueType);
}

function typeIn(chosen: ReadonlyMap<number, ValueType>, { inferred = "untyped" }: NodePattern): ValueType | undefined {
  if (typeof inferred === "string") return typeNamed(inferred);
  const type = chosen.get(typeof inferred === "number" ? inferred : inferred.conditionOf);
  return typeof inferred === "number" ? type : type && conditionType(type);
}

/** True as long as a type is still to be chosen. */
function isWellTyped(shape: NodePattern, typeOf: (shape: NodePattern) => ValueType | undefined): boolean {
  const { op = "", checks } = shape;
  const [type, ...operands] = [shape, ...shape.args].map(typeOf);
  if (type && checks.includes("scalar") && type.lanes > 1) return false;
  if (type === undefined || operands.includes(undefined)) return true;
  const [from] = operands as ValueType[];
  switch (op) {
    case "zext":
    case "sext":
    case "anyext":
    case "vtrunc":
      if (from.lanes !== type.lanes || from.isFloat || type.isFloat) return false;
      return op === "vtrunc" ? from.bits > type.bits : from.bits < type.bits;
    case "bitcast":
      return from.bits === type.bits;
    case "splat":
      return from.bits === type.laneBits && from.lanes === 1;
    case "extract":
      return type.bits < from.bits;
    case "concat":
      return (operands as ValueType[]).reduce((sum, { bits }) => sum + bits, 0) === type.bits;
    case "select":
    case "branch_select":
      return from === I1 || from === conditionType(type);
  }
  const entry = laneOperatorOf(op === "fmuladd" ? "fma" : op.replace(/^fp_to_.int$/, "$&_sat"));
  const letters = entry ? [entry.result, ...entry.operands] : [];
  const all = [type, ...operands] as ValueType[];
  if (
    letters.length !== all.length ||
    (typeof shape.inferred === "string" && shape.args.every((each) => typeof each.inferred === "string"))
  )
    return true;
  const wantsFloat = (letter: string): boolean => letter === "F" || letter === "f" || op === "fneg" || op === "fabs";
  return letters.every((letter, at) => all[at].isFloat === wantsFloat(letter) && all[at].lanes === type.lanes);
}
