// Reads the classes of prelude/aliases.td for one processor.
import { Dag, Def, type Records } from "../../../dsl/index.ts";
import { LONGEST_FORMAT } from "../../../runtime/codec/types.ts";
import { remember } from "../../../runtime/memo.ts";
import type { Findings } from "../../findings.ts";
import { directiveName } from "../objects/objects.ts";
import type { OperandReader } from "../operands/operands.ts";
import { operandsIn, readPieces } from "../operands/pieces.ts";
import { readOperandList } from "../operands/syntax.ts";
import { assemblyName, failAt, flag, intIn, originOf } from "../records/record-fields.ts";
import type { Instruction, OperandKind, Processor } from "../types/index.ts";
import type { Alias, Application, OptionWord, ProcessorRewrites, Replacement, Rewrite } from "../types/rewrites.ts";
import { ApplicationReader } from "./applications.ts";
import { farTexts } from "./far-texts.ts";

type ProcessorCode = Pick<Processor, "instructions" | "bundles" | "byteCode">;

/** Undefined if the processor has none. */
export function readRewrites(
  records: Records,
  { instructions, bundles, byteCode }: ProcessorCode,
  operands: OperandReader,
  findings: Findings,
): ProcessorRewrites | undefined {
  // A description that does not include the file may have classes of these names.
  const present = (className: string, field: string): Def[] =>
    records.derivedFrom(className).filter((def) => def.has(field) && operands.features.has(def));
  const [defs, words] = [present("InstructionRewrite", "ResultList"), present("OptionWord", "DirectiveName")];
  const first = defs[0] ?? words[0];
  if (first === undefined) return undefined;
  if (bundles) failAt(first, undefined, "instructions that come in bundles cannot be rewritten: use a Spelling");
  if (byteCode) failAt(first, undefined, "a byte code's instructions cannot be rewritten: use AsmAliases");
  const encodings = new Map<string, Instruction[]>();
  for (const each of instructions) remember(encodings, each.origin.record, () => []).push(each);

  const aliases: Alias[] = [];
  const compressions: Replacement[] = [];
  const relaxations: { replacement: Replacement; farKinds: ReadonlyMap<string, OperandKind> }[] = [];
  findings.attemptEach(defs, (def) => {
    const dags = [...(def.has("Source") ? [def.dag("Source")] : []), ...resultDags(def)];
    for (const chosen of choices(def, dags, encodings)) {
      const reader = new ApplicationReader(def, operands);
      if (def.isA("Pseudo")) aliases.push(readAlias(def, reader, chosen));
      else if (def.isA("Compression")) compressions.push(readCompression(def, reader, chosen));
      else if (def.isA("Relaxation")) relaxations.push(readRelaxation(def, reader, chosen));
      else failAt(def, undefined, "use one of the prelude's subclasses of InstructionRewrite");
    }
    return def;
  });
  return {
    aliases: [
      ...aliases,
      ...relaxations.flatMap(({ replacement, farKinds }) => farTexts(replacement, farKinds, aliases)),
    ],
    compressions,
    relaxations: relaxations.map(({ replacement }) => replacement),
    options: words.map(readOptionWord),
  };
}

function resultDags(def: Def): Dag[] {
  const dags = def.list("ResultList").filter((each) => each instanceof Dag);
  return dags.length > 0 ? dags : failAt(def, "ResultList", "a rewrite needs an instruction to give");
}

/** An instruction for each dag. Only an alias of one instruction may stand for each of several encodings. */
function choices(def: Def, dags: readonly Dag[], encodings: ReadonlyMap<string, Instruction[]>): Instruction[][] {
  const each = dags.map(({ operator }) => {
    if (!(operator instanceof Def && operator.isA("Instruction")))
      return failAt(def, undefined, "a rewrite names an instruction first, as in (ADD $a, $b, 0)");
    const all = encodings.get(operator.name) ?? [];
    if (all.length > 1 && dags.length > 1)
      failAt(def, undefined, `'${operator.name}' has several encodings, so only an alias of it alone can name it`);
    return all.toSorted((a, b) => b.form.priority - a.form.priority || a.form.layout.size - b.form.layout.size);
  });
  if (each.length === 1) return each[0].map((instruction) => [instruction]);
  return each.some((all) => all.length === 0) ? [] : [each.flat()];
}

function readResult(def: Def, reader: ApplicationReader, chosen: readonly Instruction[]): Rewrite {
  const result = resultDags(def).map((dag, index) => reader.read("ResultList", dag, chosen[index]));
  if (sizeOf(result) > LONGEST_FORMAT) failAt(def, "ResultList", `it gives more than ${LONGEST_FORMAT} bytes`);
  return { origin: originOf(def), result, condition: reader.formula("When") };
}

function readAlias(def: Def, reader: ApplicationReader, chosen: readonly Instruction[]): Alias {
  for (const { name, value, list } of readOperandList(def, "InOperandList"))
    reader.declare(list, name, value instanceof Def ? value : failAt(def, list, `$${name} must be an operand`));
  for (const [index, dag] of resultDags(def).entries()) reader.declareIn("ResultList", dag, chosen[index]);
  const rewrite = readResult(def, reader, chosen);
  const pieces = readPieces(def, "AsmString", assemblyName(def, "AsmString"), reader.variables);
  const operands = [...new Set(pieces.flatMap(operandsIn))];
  for (const variable of reader.variables.values())
    if (!operands.includes(variable)) failAt(def, "AsmString", `the text leaves out $${variable.name}`);
  if (chosen.length > 1 && operands.some(({ kind }) => mayBeLiteral(kind)))
    failAt(def, "ResultList", "an operand that may be a Literal can be passed to only one instruction");
  const printPriority = intIn(def, "EmitPriority", 0, 2 ** 31);
  if (printPriority > 0 && !isReversible(rewrite.result, operands))
    failAt(
      def,
      undefined,
      "only an alias of one instruction, with nothing computed, can be printed: give it printed = 0",
    );
  return { ...rewrite, operands, pieces, printPriority };
}

function readReplacement(def: Def, reader: ApplicationReader, [from, ...to]: readonly Instruction[]): Replacement {
  reader.declareIn("Source", def.dag("Source"), from);
  const source = reader.read("Source", def.dag("Source"), from);
  if (!isReversible([source], []))
    failAt(def, "Source", "the instruction to be replaced cannot have computed arguments");
  for (const name of resultDags(def).flatMap(({ names }) => names))
    if (name !== undefined && !reader.variables.has(name))
      failAt(def, "ResultList", `$${name} is not an argument of '${from.origin.record}'`);
  const limits = [...reader.variables.values()].filter(({ name }) => reader.stated.has(name));
  for (const { names, args } of resultDags(def))
    if (args.some((each, index) => each instanceof Def && names[index] !== undefined))
      failAt(def, "ResultList", "give a variable its kind in the instruction that is replaced");
  return { ...readResult(def, reader, to), source, limits };
}

function readCompression(def: Def, reader: ApplicationReader, chosen: readonly Instruction[]): Replacement {
  const replacement = readReplacement(def, reader, chosen);
  const [long, short] = chosen.map(({ origin }) => origin.record);
  if (sizeOf(replacement.result) >= sizeOf([replacement.source]))
    failAt(def, undefined, `'${short}' is no shorter than '${long}'`);
  if (!isReversible(replacement.result, [...reader.variables.values()]))
    failAt(def, "ResultList", `'${short}' must take each operand of '${long}' as it is`);
  return replacement;
}

function readRelaxation(
  def: Def,
  reader: ApplicationReader,
  chosen: readonly Instruction[],
): { replacement: Replacement; farKinds: ReadonlyMap<string, OperandKind> } {
  const replacement = readReplacement(def, reader, chosen);
  const { source, result } = replacement;
  if (sizeOf(result) <= sizeOf([source]))
    failAt(def, undefined, `what it gives is no longer than '${chosen[0].origin.record}'`);
  const farKinds = new Map<string, OperandKind>();
  for (const { name, kind } of source.instruction.form.operands) {
    const far = reader.variables.get(String(source.arguments.get(name)))?.kind;
    if (far?.type === "label" && far !== kind) farKinds.set(name, far);
  }
  if (farKinds.size === 0) failAt(def, "Source", "give the branch's label a kind that reaches further, as Kind:$name");
  return { replacement, farKinds };
}

/** Whether the variables can be read back from the one instruction. */
function isReversible([only, second]: readonly Application[], variables: readonly { name: string }[]): boolean {
  const given = [...only.arguments.values()];
  return (
    !second && given.every((each) => typeof each !== "object") && variables.every(({ name }) => given.includes(name))
  );
}

function mayBeLiteral(kind: OperandKind): boolean {
  if (kind.type === "compound") return kind.operands.some((operand) => mayBeLiteral(operand.kind));
  return kind.type === "oneOf" ? kind.alternatives.some(mayBeLiteral) : kind.type === "literal";
}

function sizeOf(applications: readonly Application[]): number {
  return applications.reduce((sum, { instruction }) => sum + instruction.form.layout.size, 0);
}

function readOptionWord(def: Def): OptionWord {
  const switched = (field: string): boolean | undefined =>
    def.get(field) === undefined ? undefined : flag(def, field);
  return {
    directive: directiveName(def, "DirectiveName"),
    word: assemblyName(def, "Word"),
    compresses: switched("Compresses"),
    relaxes: switched("Relaxes"),
    stack: flag(def, "Saves") ? "save" : flag(def, "Restores") ? "restore" : undefined,
  };
}
