// A processor's aliases, compressions and relaxations, as its table lists them.
import { memoizeWeakly } from "../../runtime/memo.ts";
import { recordNames } from "../model/encodings/record-names.ts";
import { codingOf } from "../model/rewrites/codings.ts";
import type { Operand, Processor } from "../model/types/index.ts";
import type { Application, Replacement } from "../model/types/rewrites.ts";
import { Code, type Data, literal } from "./code.ts";
import type { FormEmitter } from "./forms.ts";
import type { ChainModule } from "./module-chain.ts";
import { templateOf } from "./syntax.ts";

/** Undefined if the operand's value says all. */
const codingCode = memoizeWeakly((operand: Operand): string | undefined => {
  const coding = codingOf(operand);
  return coding.ranges || coding.implied ? literal(coding) : undefined;
});

const textOf = memoizeWeakly(templateOf);
const argumentsCode = memoizeWeakly((given: Application["arguments"]) => new Code(literal(Object.fromEntries(given))));

export function rewritesView(processor: Processor, forms: FormEmitter, module: ChainModule): Data {
  if (processor.rewrites === undefined) return undefined;
  const { aliases, compressions, relaxations, options } = processor.rewrites;
  const records = recordNames(processor);
  const codings = new Map<string, Data>();
  const declare = (operand: Operand, record: string): Code => {
    const name = `f.${module.nameOf(forms.operands.operand(operand), record)}`;
    const coding = codingCode(operand);
    if (coding) codings.set(name, new Code(`[${name}, ${coding}]`));
    return new Code(name);
  };
  const pattern = ({ instruction, arguments: given }: Application): Data => {
    const record = records.get(instruction) as string;
    for (const operand of instruction.form.operands) declare(operand, record);
    return [record, argumentsCode(given)];
  };
  const byName = (operands: readonly Operand[], { instruction }: Application): Data =>
    Object.fromEntries(operands.map((each) => [each.name, declare(each, instruction.origin.record)]));
  const replacement = ({ source, limits, result, condition, isOneWay }: Replacement): Data => ({
    isOneWay: isOneWay || undefined,
    from: pattern(source),
    operands: limits.length > 0 ? byName(limits, source) : undefined,
    to: result.map(pattern),
    when: condition,
  });
  const lists = {
    aliases: aliases.map(({ pieces, operands, result, condition, printPriority, isFarText }) => ({
      text: textOf(pieces),
      operands: byName(operands, result[0]),
      to: result.map(pattern),
      when: condition,
      printed: printPriority || undefined,
      isFar: isFarText,
    })),
    compressions: compressions.map(replacement),
    relaxations: relaxations.map(replacement),
    options,
  };
  return { ...lists, codings: [...codings.values()] };
}
