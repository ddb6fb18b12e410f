// LLVM's `InstAlias` and `CompressPat` as aliases and compressions.
import { type Dag, Def, type Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import { operandsIn } from "../operands/pieces.ts";
import type { Availability } from "../records/features.ts";
import { flag, originOf } from "../records/record-fields.ts";
import type { LeftOutRewrite, Operand, Piece } from "../types/index.ts";
import type { Alias, Replacement } from "../types/rewrites.ts";
import { LlvmApplicationReader, type LlvmInstruction, leaveOut, Unsupported } from "./applications.ts";
import type { Wording } from "./meanings.ts";
import type { OperandKinds } from "./operands.ts";
import type { Available } from "./processors.ts";
import { readText } from "./signature.ts";
import { appendText, tokensOf } from "./syntax.ts";

export interface LlvmRewrites {
  readonly texts: readonly Available<Alias>[];
  readonly compressions: readonly Available<Replacement>[];
  readonly leftOut: readonly LeftOutRewrite[];
}

/** `variant` is the name of the assembler's first syntax. */
export function readLlvmRewrites(
  records: Records,
  instructions: readonly Available<LlvmInstruction>[],
  availability: Availability,
  kinds: OperandKinds,
  variant: string,
): LlvmRewrites {
  const byRecord = new Map<string, Available<LlvmInstruction>[]>();
  for (const each of instructions) remember(byRecord, each[1].origin.record, () => []).push(each);
  const encodingsOf = ({ operator }: Dag): Available<LlvmInstruction>[] =>
    byRecord.get(recordName(operator)) ?? leaveOut(`${recordName(operator)} has no encoding of its own`);
  const leftOut: LeftOutRewrite[] = [];
  const readAll = <T>(className: string, text: (def: Def) => string, read: (def: Def) => Available<T>[]) =>
    records.derivedFrom(className).flatMap((def): Available<T>[] => {
      try {
        return read(def).map(([processors, item]) => [processors & availability.of(def), item]);
      } catch (error) {
        if (!(error instanceof Unsupported)) throw error;
        leftOut.push({ text: `${className} ${text(def)}`, origin: originOf(def), reason: error.message });
        return [];
      }
    });
  const aliases = readAll(
    "InstAlias",
    (def) => `"${readText(def)}"`,
    (def) => {
      if (!["", variant].includes(def.string("AsmVariantName"))) leaveOut("it belongs to another syntax");
      return encodingsOf(def.dag("ResultInst")).flatMap(([processors, instruction]) =>
        readAlias(def, instruction, kinds).map((alias): Available<Alias> => [processors, alias]),
      );
    },
  );
  const compressions = readAll(
    "CompressPat",
    (def) => `${recordName(def.dag("Input").operator)} to ${recordName(def.dag("Output").operator)}`,
    (def) =>
      encodingsOf(def.dag("Input")).flatMap(([a, long]) =>
        encodingsOf(def.dag("Output")).map(
          ([b, short]): Available<Replacement> => [a & b, readCompression(def, long, short, kinds)],
        ),
      ),
  );
  const shortened = instructions.flatMap(([processors, instruction]) =>
    shortTexts(instruction).map((alias): Available<Alias> => [processors, alias]),
  );
  return { texts: [...aliases, ...shortened], compressions, leftOut };
}

function recordName(operator: Dag["operator"]): string {
  return operator instanceof Def ? operator.name : "its result";
}

function readAlias(def: Def, instruction: LlvmInstruction, kinds: OperandKinds): Alias[] {
  const record = def.dag("ResultInst").operator as Def;
  const converts = def.has("UseInstAsmMatchConverter") && flag(def, "UseInstAsmMatchConverter");
  if (converts && record.has("AsmMatchConverter") && record.string("AsmMatchConverter") !== "")
    leaveOut(`C++ converts the operands of ${record.name}`);
  const reader = new LlvmApplicationReader(kinds);
  const result = [reader.read(def.dag("ResultInst"), instruction)];
  const pieces: Piece[] = [];
  const wordings = new Map<Operand, Wording>();
  for (const { text, name, modifier } of tokensOf(readText(def))) {
    const [variable, constant] = [reader.variables.get(name ?? ""), reader.constants.get(name ?? "")];
    if (modifier) leaveOut(`$${name} is printed with the modifier ${modifier}`);
    if (name === undefined) appendText(pieces, text);
    else if (constant) appendText(pieces, kinds.onlyNames(constant)[0]);
    else if (variable === undefined) leaveOut(`$${name} is no argument of ${record.name}`);
    else {
      const wording = kinds.wording(variable.def);
      wordings.set(variable.operand, wording);
      appendText(pieces, wording.before);
      if (pieces.at(-1)?.type === "operand") leaveOut(`nothing stands between $${name} and the operand before it`);
      pieces.push({ type: "operand", operand: variable.operand });
      appendText(pieces, wording.after);
    }
  }
  for (const [name, { operand }] of reader.variables) if (!wordings.has(operand)) leaveOut(`its text lacks $${name}`);
  const printPriority = Math.max(def.int("EmitPriority"), 0);
  const alias = { origin: originOf(def), result, operands: [...wordings.keys()], pieces, printPriority };
  return [...withoutOmitted(alias, wordings), alias];
}

/** An instruction's own text, without an operand that LLVM omits at its usual value. */
function shortTexts(instruction: LlvmInstruction): Alias[] {
  const { form, mnemonic, origin } = instruction;
  if (form.wordings.size === 0 || [...form.wordings.values()].every(({ omitted }) => omitted === undefined)) return [];
  const pieces: Piece[] = [{ type: "text", text: mnemonic }];
  for (const piece of form.pieces) {
    if (piece.type === "text") appendText(pieces, piece.text);
    else if (piece.type === "operand") pieces.push(piece);
  }
  const operands = [...new Set(pieces.flatMap(operandsIn))];
  const result = [{ instruction, arguments: new Map(operands.map(({ name }) => [name, name])) }];
  return withoutOmitted({ origin, result, operands, pieces, printPriority: 1 }, form.wordings);
}

function withoutOmitted(alias: Alias, wordings: ReadonlyMap<Operand, Wording>): Alias[] {
  const last = [...wordings].findLast(([, { omitted }]) => omitted !== undefined);
  if (last === undefined) return [];
  const [operand, { before, after, omitted = 0 }] = last;
  const isOmitted = (piece: Piece | undefined): boolean => piece?.type === "operand" && piece.operand === operand;
  const pieces: Piece[] = [];
  for (const [index, piece] of alias.pieces.entries()) {
    if (piece.type === "text") {
      const start = isOmitted(alias.pieces[index - 1]) ? after.length : 0;
      const end = piece.text.length - (isOmitted(alias.pieces[index + 1]) ? before.length : 0);
      appendText(pieces, piece.text.slice(start, end));
    } else if (!isOmitted(piece)) pieces.push(piece);
  }
  const [{ instruction, arguments: given }] = alias.result;
  const filled = new Map(Array.from(given, ([name, each]) => [name, each === operand.name ? omitted : each]));
  const operands = alias.operands.filter((each) => each !== operand);
  return [{ ...alias, pieces, operands, result: [{ instruction, arguments: filled }] }];
}

function readCompression(def: Def, long: LlvmInstruction, short: LlvmInstruction, kinds: OperandKinds): Replacement {
  if (short.form.layout.size >= long.form.layout.size) leaveOut("it gives no shorter instruction");
  const reader = new LlvmApplicationReader(kinds);
  const shortOperands = short.form.entries.map((entry) => entry.def);
  const source = reader.read(def.dag("Input"), long, shortOperands);
  const names = [...reader.variables.keys()];
  const result = reader.read(def.dag("Output"), short);
  const passed = new Set(result.arguments.values());
  if (reader.variables.size > names.length || names.some((name) => !passed.has(name)))
    leaveOut("its two instructions have different variables");
  const limits = [...reader.variables.values()]
    .filter((each) => kinds.registersOf(each.def))
    .map((each) => each.operand);
  return { origin: originOf(def), source, limits, result: [result], isOneWay: flag(def, "isCompressOnly") };
}
