// G4 in the syntax of Intel's dumps. What those leave out follows the `// $n:` of each line.
import { type Output, printable } from "tdgen/runtime";
import type { G4Instruction, G4Operand, G4Predicate, G4Register, G4Statement } from "./g4.js";

const [OPEN, CLOSE, COMMA, COLON, LESS, GREATER, SEMICOLON] = new TextEncoder().encode("(),:<>;");
const OPERANDS_COLUMN = 24;
/** What Intel's finalizer puts in an immediate that is to be relocated. */
const PLACEHOLDER = "0x6e10ca2e";
const MODIFIERS = { "": "", abs: "(abs)", neg: "-", negabs: "-(abs)", not: "-" } as const;

export interface Style {
  /** Whether a region is written without its width where there are three sources. */
  readonly shortTernaryRegions: boolean;
  /** Whether `any` and `all` take the whole flag, and so have no width. */
  readonly wholeFlags: boolean;
  readonly explain: boolean;
}

export function printStatement(out: Output, statement: G4Statement, style: Style): void {
  if (statement.kind === "label") name(out, `${statement.name}:`);
  else if (statement.kind === "unmatched") out.unicode(`    ${statement.text} // $${statement.source}: unmatched`);
  else printInstruction(out, statement, style);
  out.endLine();
}

function printInstruction(out: Output, instruction: G4Instruction, style: Style): void {
  const { predicate, noMask, firstLane, condition, dst, sources, options, details } = instruction;
  const start = out.length;
  if (predicate) out.text(noMask ? "(W&" : "(") && printPredicate(out, predicate, style) && out.text(") ");
  else out.text(noMask ? "(W) " : "    ");
  out.text(instruction.opcode) && out.text(" (") && out.decimal(instruction.lanes);
  if (firstLane !== 0) out.text("|M") && out.decimal(firstLane);
  out.text(") ");
  if (condition)
    out.text(" (") &&
      out.text(condition.relation) &&
      out.byte(CLOSE) &&
      name(out, condition.flag?.name ?? "f0") &&
      out.text(".0");
  out.padTo(start + OPERANDS_COLUMN);
  if (dst) out.text(instruction.saturate ? " (sat)" : " ") && printOperand(out, dst, true, false);
  for (const source of sources)
    out.text("  ") && printOperand(out, source, false, style.shortTernaryRegions && sources.length === 3);
  if (options.length > 0) out.text(` {${options.join(",")}}`);
  out.text(" // $") && out.decimal(instruction.source) && out.byte(COLON);
  const [source] = sources;
  if (source?.kind === "relocation") name(out, ` ${source.relocation} ${source.symbol}`);
  if (predicate?.combination && style.wholeFlags) out.text(` ${predicate.combination}`);
  if (details) for (const key in details) name(out, ` ${key}=${details[key]}`);
  if (style.explain) name(out, ` ${instruction.rule}`);
}

function printPredicate(out: Output, { flag, inverted, combination }: G4Predicate, { wholeFlags }: Style): true {
  out.text(inverted ? "!" : "") && name(out, flag.name) && out.text(".0");
  if (combination === undefined || (flag.elements === 1 && !wholeFlags)) return true;
  return out.text(wholeFlags ? "." : `.${combination}${flag.elements}h`);
}

function printOperand(out: Output, operand: G4Operand, isResult: boolean, isShort: boolean): true {
  switch (operand.kind) {
    case "label":
      return name(out, operand.name);
    case "address":
      return name(out, `&${operand.name}+${operand.offset}`);
    case "relocation":
      out.text(PLACEHOLDER);
      break;
    case "immediate": {
      const { type, value } = operand;
      const low = Number(BigInt.asUintN(32, value)) & (type === "w" ? 0xffff : -1);
      if (value === 0n) out.text("0");
      else out.hex(low, type === "w" || type === "d" ? 0 : Number(BigInt.asIntN(32, value >> 32n)));
      break;
    }
    case "register":
      printRegister(out, operand, isResult, isShort);
  }
  return out.byte(COLON) && out.text(operand.type);
}

function printRegister(out: Output, operand: G4Register, isResult: boolean, isShort: boolean): void {
  const { storage, row, column } = operand;
  if (operand.modifier !== "") out.text(MODIFIERS[operand.modifier]);
  if (storage === "indirect") out.text("r[");
  name(out, operand.name);
  if (storage === "fixed") out.text(".") && out.decimal(column);
  else if (storage !== "null")
    out.byte(OPEN) && out.decimal(row) && out.byte(COMMA) && out.decimal(column) && out.byte(CLOSE);
  if (storage === "indirect") out.text(", ") && out.decimal(operand.offset) && out.text("]");
  if (storage === "null" && !isResult) return;
  const [vertical, width, horizontal] = operand.region;
  out.byte(LESS);
  if (!isResult && vertical !== undefined) out.decimal(vertical) && out.byte(SEMICOLON);
  if (!isResult && (vertical === undefined || !isShort)) out.decimal(width) && out.byte(COMMA);
  out.decimal(isResult ? operand.stride : horizontal) && out.byte(GREATER);
}

/** A user's text, which is nearly always a short word. */
export function name(out: Output, text: string): true {
  const { buffer, length } = out;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit < 0x20 || unit > 0x7e || at > 0xff) return out.unicode(printable(text));
    buffer[length + at] = unit;
  }
  out.length = length + text.length;
  return true;
}
