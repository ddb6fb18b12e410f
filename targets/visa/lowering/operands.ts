// A vISA instruction as the tree that rules match.
import { bytecode } from "tdgen/runtime";
import { I64, Node, treeBuilder, typeNamed, UNTYPED } from "tdgen/runtime/isel";
import { firstLaneOf, lanesOf, regionValue } from "../checks.js";
import { LABEL_KINDS, type Routine, type RoutineLabel, type Variable } from "../container/routine.js";
import { type G4Predicate, type G4Register, PACKED, type Region, register, SCALAR } from "./g4.js";

/** What is known of the routine being lowered. Each root has it as its `data`. */
export class LoweringContext {
  readonly routine: Routine;
  /** Keeps a function's labels apart from those of the kernel that it is linked to. */
  readonly labelPrefix: string;
  subroutines = 0;
  private temporaries = 0;
  private readonly inputOffsets = new Map<bytecode.Named, number>();
  private inputsSeen = 0;

  constructor(routine: Routine, labelPrefix: string) {
    this.routine = routine;
    this.labelPrefix = labelPrefix;
  }

  /** The byte of the register file that a variable is bound to, if it is an input or predefined there. */
  addressOf(variable: Variable): number | undefined {
    const { inputs, facts } = this.routine;
    for (; this.inputsSeen < inputs.length; this.inputsSeen++) {
      const input = inputs[this.inputsSeen];
      this.inputOffsets.set(input.named("variable"), input.number("offset"));
    }
    const { builtin, type } = variable;
    if (builtin === undefined || builtin.grf < 0) return this.inputOffsets.get(variable);
    return builtin.grf * facts.register[0].bytes + builtin.element * facts.types[type].bytes;
  }

  temporaryName(): string {
    const name = `TV${this.temporaries++}`;
    return this.routine.declares(name) ? this.temporaryName() : name;
  }
}

const NONE = new Node("none", UNTYPED);
const SATURATE = new Node("sat", UNTYPED);
const NO_ARGS: readonly Node[] = [];
const MODIFIERS = ["", "abs", "neg", "negabs", "", "not"] as const;
const COMBINATIONS = [undefined, "any", "all"] as const;
const RELATIONS = ["eq", "ne", "gt", "ge", "lt", "le"].map((text) => treeBuilder.text(text));
const execs: Node[] = [];

export function number(value: number): Node {
  return treeBuilder.constant(I64, BigInt(value));
}

/** Modifiers wrap the region, for rules to match, and each layer's `data` is the whole operand so far. */
export function registerNode(operand: G4Register): Node {
  const type = typeNamed(operand.type);
  const { modifier } = operand;
  if (modifier === "") return new Node("reg", type, NO_ARGS, 0n, operand);
  const inner = registerNode({ ...operand, modifier: modifier === "negabs" ? "abs" : "" });
  return new Node(
    modifier === "abs" ? "absolute" : modifier === "not" ? "inverse" : "minus",
    type,
    [inner],
    0n,
    operand,
  );
}

export function treeOf(instruction: bytecode.RecordValue, context: LoweringContext): Node {
  const { record, values } = instruction;
  const args = record.written.map(({ name, slot }) => operandOf(name, values[slot], context));
  return new Node(record.name, UNTYPED, args, 0n, context);
}

function operandOf(name: string, value: bytecode.ByteValue, context: LoweringContext): Node {
  if (typeof value !== "object") {
    if (name === "sat") return value === 0 ? NONE : SATURATE;
    return name === "relation" ? RELATIONS[Number(value)] : number(Number(value));
  }
  if (value instanceof bytecode.RecordValue) {
    value.memo ??= recordOf(value, context);
    return value.memo as Node;
  }
  if (!("kind" in value))
    return new Node(
      "labels",
      UNTYPED,
      value.map((label) => operandOf(name, label, context)),
    );
  const isLabel = LABEL_KINDS.includes(value.kind);
  return new Node(
    "label",
    UNTYPED,
    NO_ARGS,
    (value as RoutineLabel).definedBy ? 1n : 0n,
    isLabel ? context.labelPrefix + value.name : value.name,
  );
}

function recordOf(node: bytecode.RecordValue, context: LoweringContext): Node {
  if (node.values.length === 0) return NONE;
  if (node.record.name === "Exec") return execOf(node);
  const { routine } = context;
  const { types, register: rows } = routine.facts;
  const variable = node.named<Variable>("variable");
  if (variable === undefined) {
    const value = node.get("value");
    if (typeof value === "object") return recordOf(value as bytecode.RecordValue, context);
    return immediateOf(types[node.number("type")].name, BigInt(value ?? 0));
  }
  const { name } = variable;
  const column = node.number("column");
  const elements = variable.declaration?.number("count") ?? 0;
  switch (node.record.name) {
    case "GeneralSource":
    case "GeneralResult":
    case "MatrixSource":
      return registerNode(general(variable, node.number("row"), column, node, context));
    case "Raw": {
      const [offset, { bytes }] = [node.number("offset"), rows[0]];
      const element = Math.floor((offset % bytes) / types[variable.type].bytes);
      return registerNode(general(variable, Math.floor(offset / bytes), element, node, context));
    }
    case "IndirectSource":
    case "IndirectResult": {
      const offset = (node.number("offset") << 16) >> 16;
      return registerNode(
        register("indirect", name, types[node.number("type")].name, { ...access(node), column, offset }),
      );
    }
    case "AddressOperand":
      return registerNode(
        register("variable", name, "uw", { column, elements, region: lanesOf(node) > 1 ? PACKED : SCALAR }),
      );
    case "PredicateOperand":
      return registerNode(register("variable", name, "uw", { elements, region: SCALAR }));
    case "Predicated": {
      const flag = register("variable", name, "uw", { elements, region: SCALAR });
      const predicate: G4Predicate = {
        flag,
        inverted: node.number("inverted") === 1,
        combination: COMBINATIONS[node.number("combination")],
      };
      return new Node("predicate", UNTYPED, NO_ARGS, 0n, predicate);
    }
    case "SurfaceOperand":
    case "SamplerOperand": {
      const operand = { ...general(variable, 0, column, node, context), region: SCALAR };
      return new Node("reg", typeNamed("ud"), NO_ARGS, BigInt((variable.builtin?.binding ?? -1) + 1), operand);
    }
    default:
      return new Node("address", UNTYPED, [
        treeBuilder.text(variable.builtin?.g4 || name),
        number(node.number("offset")),
      ]);
  }
}

function execOf(node: bytecode.RecordValue): Node {
  const mask = node.number("mask");
  const key = 8 * mask + node.number("lanes");
  execs[key] ??= new Node("exec", UNTYPED, [lanesOf(node), firstLaneOf(node), mask >> 3].map(number));
  return execs[key];
}

function access(node: bytecode.RecordValue): { region: Region; stride: number; modifier: G4Register["modifier"] } {
  const written = node.node("region");
  if (written === undefined) return { region: PACKED, stride: regionValue(node.number("stride")) || 1, modifier: "" };
  const vertical = written.number("vertical");
  const region: Region = [
    vertical === 0 ? undefined : regionValue(vertical),
    regionValue(written.number("width")),
    regionValue(written.number("stride")),
  ];
  return { region, stride: 1, modifier: MODIFIERS[node.number("modifier")] };
}

function general(
  variable: Variable,
  row: number,
  column: number,
  node: bytecode.RecordValue,
  context: LoweringContext,
): G4Register {
  const { name, builtin, declaration } = variable;
  const { types, register: rows } = context.routine.facts;
  const type = types[variable.type];
  if (builtin?.name === "%null") return register("null", "null", type.name);
  const { region, stride, modifier } = access(node);
  const fixedByte = context.addressOf(variable);
  const place = { row, column, region, stride, modifier, elements: declaration?.number("count") };
  if (fixedByte === undefined)
    return register(builtin?.isFixed ? "fixed" : "variable", builtin?.g4 || name, type.name, place);
  const byte = fixedByte + row * rows[0].bytes + column * type.bytes;
  return register("fixed", `r${Math.floor(byte / rows[0].bytes)}`, type.name, {
    ...place,
    row: 0,
    column: Math.floor((byte % rows[0].bytes) / type.bytes),
  });
}

const SIGNED_WIDTHS: Readonly<Record<string, number>> = { b: 8, w: 16, d: 32, v: 32, q: 64 };
const UNSIGNED_WIDTHS: Readonly<Record<string, number>> = { ub: 8, uw: 16, ud: 32, uq: 64 };

/** An integer takes the narrowest type that holds it, and there are no byte immediates. */
function immediateOf(type: string, bits: bigint): Node {
  const [signed, unsigned] = [SIGNED_WIDTHS[type], UNSIGNED_WIDTHS[type]];
  const value = signed ? BigInt.asIntN(signed, bits) : BigInt.asUintN(unsigned ?? (type === "hf" ? 16 : 64), bits);
  let narrowest = type;
  if (unsigned || (signed && type !== "v")) {
    if (signed && value >= -0x8000n && value <= 0x7fffn) narrowest = "w";
    else if (value >= 0n && value <= 0xffffn) narrowest = "uw";
    else if (signed && value >= -0x80000000n && value <= 0x7fffffffn) narrowest = "d";
    else if (value >= 0n && value <= 0xffffffffn) narrowest = "ud";
  }
  return treeBuilder.constant(typeNamed(narrowest), value);
}
