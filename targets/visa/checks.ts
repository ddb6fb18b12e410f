// The rules that tie one operand to another, and the operands whose bytes are worked out from their text.
import { bytecode } from "tdgen/runtime";
import type { Facts, Variable } from "./container/routine.js";

type Check = bytecode.RecordCheck<bytecode.NameScope & { readonly facts: Facts }>;

const LANES_PER_MASK = 4;
const LONGEST_PATH = 255;

export function lanesOf(exec: bytecode.RecordValue): number {
  return 1 << exec.number("lanes");
}

export function firstLaneOf(exec: bytecode.RecordValue): number {
  return LANES_PER_MASK * (exec.number("mask") & 7);
}

/** A stride or a width, from its code. */
export function regionValue(code: number): number {
  return (1 << code) >> 2;
}

export const checkMask: Check = (node) => {
  const [first, lanes] = [firstLaneOf(node), lanesOf(node)];
  return first % lanes === 0
    ? undefined
    : { node, reason: `starts at lane ${first}, which is not a multiple of ${lanes}` };
};

export const checkRegions: Check = (instruction) => {
  const exec = instruction.node("exec");
  if (exec === undefined) return undefined;
  const lanes = lanesOf(exec);
  for (const node of instruction.values) {
    if (!(node instanceof bytecode.RecordValue) || node === exec || node.values.length === 0) continue;
    if (node.measure < 0) node.measure = regionValue(node.node("region")?.number("width") ?? 0);
    if (node.measure > lanes) {
      return { node, reason: `has a width of ${node.measure}, which is more than the execution size of ${lanes}` };
    }
  }
  return undefined;
};

/** A narrow number may be written with its sign extended, as Intel's printer does. */
export const checkImmediate: Check = (node, { facts }) => {
  const bits = 8 * facts.types[node.number("type")].bytes;
  const value = node.number("value");
  const fits = bits === 32 || value >>> bits === 0 || value >> (bits - 1) === -1;
  return fits ? undefined : { node, reason: `does not fit in ${bits} bits` };
};

export const convertAddress: Check = (node, { facts }, isText) => {
  const hasRows = node.get("row") !== undefined;
  const unit = hasRows ? facts.types[node.named<Variable>("variable").type]?.bytes : 2;
  if (unit === undefined)
    return { node, reason: "needs its variable's declaration: give a row and a column, as in &(V33(2,2))" };
  const rowBytes = hasRows ? facts.register[0].bytes : 256 * unit;
  if (!isText) {
    node.set("offset", node.number("row") * rowBytes + node.number("column") * unit);
    return node.number("column") * unit < rowBytes ? undefined : { node, reason: "is past the end of its row" };
  }
  const offset = node.number("offset");
  const end = hasRows ? 256 * rowBytes : rowBytes;
  if (offset % unit !== 0) return { node, reason: `is not at the start of an element of ${unit} bytes` };
  if (offset >= end) return { node, reason: `is past the ${end} bytes that an address reaches` };
  if (hasRows) node.set("row", Math.floor(offset / rowBytes));
  node.set("column", (offset % rowBytes) / unit);
  return undefined;
};

export const convertPath: Check = (node, _, isText) => {
  const bytes = node.list<number>("bytes");
  if (!isText) node.set("path", { kind: "name", name: new TextDecoder().decode(Uint8Array.from(bytes)) });
  const encoded = [...new TextEncoder().encode(node.named("path").name)];
  if (isText) node.set("bytes", encoded);
  else if (encoded.includes(0) || `${encoded}` !== `${bytes}`) return { node, reason: "is not text" };
  return encoded.length > LONGEST_PATH ? { node, reason: `is longer than ${LONGEST_PATH} bytes` } : undefined;
};

export const fillPitch: Check = (node, { facts }, isText) => {
  const pitch = node.node("pitch");
  if (isText && pitch.start === pitch.end) {
    pitch.set("value", facts.pitches.find(({ shape }) => shape === node.number("shape"))?.bytes ?? 0);
  }
  return undefined;
};
