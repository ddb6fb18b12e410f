// The operations that nodes.td declares for results and guards. None of them decides anything: the rules do.
import { I64, Node, type NodeHook, treeBuilder, typeNamed, UNTYPED, type ValueType } from "tdgen/runtime/isel";
import type { Variable } from "../container/routine.js";
import { type G4Operand, type G4Predicate, type G4Register, register, SCALAR } from "./g4.js";
import { type LoweringContext, number, registerNode } from "./operands.js";

const contextOf = (root: Node): LoweringContext => root.data as LoweringContext;
const registerOf = (node: Node): G4Register => node.data as G4Register;
const textOf = (node: Node): string => node.data as string;
const typeOf = (node: Node): ValueType => (node.op === "text" ? typeNamed(textOf(node)) : node.type);

export const temporary: NodeHook = ([lanes, type], _, root) =>
  registerNode(
    register("temporary", contextOf(root).temporaryName(), typeOf(type).name, { elements: Number(lanes.value) }),
  );

export const temporaryFlag: NodeHook = ([bits, words], _, root) =>
  registerNode(
    register("temporary", contextOf(root).temporaryName(), words.value > 1n ? "ud" : "uw", {
      elements: Number(bits.value),
    }),
  );

export const nullOf: NodeHook = ([type]) => registerNode(register("null", "null", typeOf(type).name));
export const accumulator: NodeHook = ([type]) => registerNode(register("fixed", "acc0", typeOf(type).name));
export const immediate: NodeHook = ([type, value]) => treeBuilder.constant(typeOf(type), value.signed);

export const relocated: NodeHook = ([type, kind, symbol]) => {
  const operand: G4Operand = {
    kind: "relocation",
    type: typeOf(type).name,
    relocation: textOf(kind),
    symbol: textOf(symbol),
  };
  return new Node("relocation", typeOf(type), [], 0n, operand);
};

export const retype: NodeHook = ([type, operand]) => registerNode({ ...registerOf(operand), type: typeOf(type).name });
export const broadcast: NodeHook = ([operand]) => registerNode({ ...registerOf(operand), region: SCALAR });
export const columnAt: NodeHook = ([operand, column]) =>
  registerNode({ ...registerOf(operand), column: Number(column.value), stride: 1 });
export const flagOf: NodeHook = ([predicate]) => registerNode((predicate.data as G4Predicate).flag);

export const returnAddress: NodeHook = (_, builder, root) => {
  const context = contextOf(root);
  const { inputs, facts } = context.routine;
  const input = inputs.at(-1)?.named<Variable>("variable");
  if (input?.declaration?.number("count") !== 1 || !/^u?q$/.test(facts.types[input.type].name)) {
    return builder.make("refuse", UNTYPED, [
      builder.text("the kernel's last input must be one qword, for the return address"),
    ]);
  }
  return registerNode(register("temporary", context.temporaryName(), "ud", { elements: 2, aliasOf: input.name }));
};

export const wider: NodeHook = ([a, b], _, root) => {
  const bytes = ({ type }: Node): number =>
    contextOf(root).routine.facts.types.find(({ name }) => name === type.name)?.bytes ?? 0;
  return bytes(a) > bytes(b) ? a : b;
};

export const choose: NodeHook = ([guard, then, otherwise]) => (guard.value === 0n ? otherwise : then);
export const joined: NodeHook = (parts, builder) => builder.text(parts.map((part) => part.data ?? part.value).join(""));
export const hexByte: NodeHook = ([{ value }], builder) =>
  builder.text(`0x${value.toString(16).toUpperCase().padStart(2, "0")}`);

export const numberOf: NodeHook = ([{ value }]) => treeBuilder.constant(I64, value);
export const columnOf: NodeHook = ([operand]) => number(registerOf(operand).column);
export const elementsOf: NodeHook = ([operand]) => number(registerOf(operand).elements);
export const bindingOf: NodeHook = ([{ value }]) => treeBuilder.constant(I64, value - 1n);
export const attribute: NodeHook = ([name], _, root) => number(contextOf(root).routine.attribute(textOf(name)) ?? 0);
export const subroutines: NodeHook = (_, __, root) => number(contextOf(root).subroutines);

export const hasType: NodeHook = (args) => args.some((name, index) => index > 0 && name.data === args[0].type.name);
export const isConstant: NodeHook = ([operand]) => operand.op === "imm";
export const isNull: NodeHook = ([operand]) => registerOf(operand).storage === "null";
export const isIndirect: NodeHook = ([operand]) => registerOf(operand).storage === "indirect";
export const isNamed: NodeHook = ([symbol, name]) => symbol.data === name.data;
export const isPlaced: NodeHook = ([label]) => label.value === 1n;

export const isScalar: NodeHook = ([operand]) => {
  if (operand.op === "imm") return true;
  const [vertical, width, horizontal] = registerOf(operand).region;
  return vertical === 0 && (width === 1 || horizontal === 0);
};
