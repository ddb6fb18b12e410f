// A processor's aliases, compressions and relaxations, as its table lists them.
import { memoizeWeakly, remember } from "../../runtime/memo.ts";
import type { RecordNames } from "../model/encodings/record-names.ts";
import { codingOf } from "../model/rewrites/codings.ts";
import type { Operand, Processor } from "../model/types/index.ts";
import type { Alias, Application, Replacement } from "../model/types/rewrites.ts";
import { Code, type Data, literal } from "./code.ts";
import type { FormEmitter } from "./forms.ts";
import type { ChainModule } from "./module-chain.ts";
import { templateOf } from "./syntax.ts";

/** Undefined if the operand's value says all. */
const codingCode = memoizeWeakly((operand: Operand): string | undefined => {
  const coding = codingOf(operand);
  return coding.ranges || coding.implied ? literal(coding) : undefined;
});

/** A rewrite's line in a table, and the codings of the operands that it names. */
interface WrittenRewrite {
  readonly line: string;
  readonly codings: readonly string[];
}

/** Processors with the same records have the same names, and so share these. */
const writtenFor = memoizeWeakly((_: RecordNames) => new Map<Alias | Replacement, WrittenRewrite>());

export function rewritesView({ rewrites }: Processor, forms: FormEmitter, module: ChainModule): Data {
  if (rewrites === undefined) return undefined;
  const written = writtenFor(module.records);
  const write = (rewrite: Alias | Replacement): WrittenRewrite => writeRewrite(rewrite, forms, module);
  const codings = new Set<string>();
  const list = (all: readonly (Alias | Replacement)[]): string => {
    const each = all.map((rewrite) => remember(written, rewrite, write));
    for (const rewrite of each) for (const coding of rewrite.codings) codings.add(coding);
    return each.map(({ line }) => line).join("");
  };
  return {
    aliases: list(rewrites.aliases),
    compressions: list(rewrites.compressions),
    relaxations: list(rewrites.relaxations),
    options: rewrites.options,
    codings: Array.from(codings, (coding) => new Code(coding)),
  };
}

function writeRewrite(rewrite: Alias | Replacement, forms: FormEmitter, module: ChainModule): WrittenRewrite {
  const codings: string[] = [];
  const declare = (operand: Operand, record: string): Code => {
    const name = `f.${module.nameOf(forms.operands.operand(operand), record)}`;
    const coding = codingCode(operand);
    if (coding) codings.push(`[${name}, ${coding}]`);
    return new Code(name);
  };
  const pattern = ({ instruction, arguments: given }: Application): Data => {
    const record = module.records.get(instruction) as string;
    for (const operand of instruction.form.operands) declare(operand, record);
    return [record, Object.fromEntries(given)];
  };
  const byName = (operands: readonly Operand[], { instruction }: Application): Data =>
    Object.fromEntries(operands.map((each) => [each.name, declare(each, instruction.origin.record)]));
  const alias = ({ pieces, operands, result, condition, printPriority, isFarText }: Alias): Data => ({
    text: templateOf(pieces),
    operands: byName(operands, result[0]),
    to: result.map(pattern),
    when: condition,
    printed: printPriority || undefined,
    isFar: isFarText,
  });
  const replacement = ({ source, limits, result, condition, isOneWay }: Replacement): Data => ({
    isOneWay: isOneWay || undefined,
    from: pattern(source),
    operands: limits.length > 0 ? byName(limits, source) : undefined,
    to: result.map(pattern),
    when: condition,
  });
  return { line: `      ${literal("pieces" in rewrite ? alias(rewrite) : replacement(rewrite))},\n`, codings };
}
