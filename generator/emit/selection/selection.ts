// The model of selection to its generated modules: the rules with their matchers, and each processor's selector.

import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import { placeOf } from "../../model/patterns/conventions.ts";
import type { Target } from "../../model/types/index.ts";
import type { HookName, RuleModel, Selection } from "../../model/types/patterns.ts";
import { SELECTORS } from "../../project/manifest.ts";
import { Code, type Data, exportName, literal } from "../code.ts";
import { template } from "../render.ts";
import rulesTemplate from "../templates/patterns.hbs";
import selectorsTemplate from "../templates/selectors.hbs";
import { decisionTree } from "./decision-tree.ts";

const renderRules = template<Data>(rulesTemplate);
const renderSelectors = template<Data>(selectorsTemplate);

interface Common {
  readonly header: string;
  readonly runtime: string;
}

/** The runtime's tables are plain data, apart from the maps that `Constants` handles. */
const data = (value: unknown): Data => value as Data;

export function emitSelection(
  target: Target,
  selection: Selection,
  common: Common,
  hookPath: (module: string) => string,
): [string, string][] {
  const runtime = common.runtime.replace(/(\/index\.[jt]s)?$/, (index) => (index ? `/compiler${index}` : "/isel"));
  return [
    [`${SELECTORS}.rules.ts`, renderRules({ ...common, runtime, ...rulesView(target, selection, hookPath) })],
    [
      `${SELECTORS}.ts`,
      renderSelectors({ ...common, runtime, rules: `./${SELECTORS}.rules.js`, ...selectorsView(target, selection) }),
    ],
  ];
}

function rulesView(target: Target, selection: Selection, hookPath: (module: string) => string): Record<string, Data> {
  const imports: Data[] = [];
  const imported = (hook: HookName | undefined): Code | undefined => {
    if (hook === undefined) return undefined;
    const local = `hook${imports.length}`;
    imports.push({ exported: hook.exported, local, module: hookPath(hook.module) });
    return new Code(local);
  };
  const stages = new Map<string, Map<string, [number, RuleModel][]>>();
  selection.rules.forEach((rule, index) => {
    const roots = remember(stages, rule.stage, () => new Map<string, [number, RuleModel][]>());
    remember(roots, rule.shape.op ?? "", () => []).push([index, rule]);
  });
  const { banks, pointerBits, splitsVectors, spreadsRegisters } = selection;
  return {
    operations: Array.from(
      selection.operations,
      ([name, { commutes, hasEffects, intrinsic, arity, isUniformlyTyped, hook }]) => ({
        name,
        traits: {
          commutes: commutes || undefined,
          hasEffects: hasEffects || undefined,
          hook: imported(hook),
          ...(intrinsic === "" ? {} : { intrinsic, arity, isUniformlyTyped }),
        },
      }),
    ).filter(({ traits }) => Object.values(traits).some(Boolean)),
    rules: selection.rules.map(({ origin, cost, earlyClobber, guards, result }, index) =>
      data({ index, origin: placeOf(origin), cost, earlyClobber: earlyClobber || undefined, guards, result }),
    ),
    stages: Array.from(stages, ([stage, roots]) => ({
      stage,
      roots: Array.from(roots, ([op, rules]) => ({ op, lines: decisionTree(rules, selection.operations) })),
    })),
    banks: data(banks),
    comment: target.conventions.comments[0],
    pointerBits,
    splitsVectors,
    spreadsRegisters,
    hooks: imported(selection.hooks)?.text,
    imports,
  };
}

/** Declares each distinct value once. Processors share most of what they have. */
class Constants {
  readonly all: Data[] = [];
  private readonly names = new Map<unknown, Code>();

  declare(type: string, stem: string, value: object, view: () => Data = () => data(value)): Code {
    return remember(this.names, value, () => {
      const text = literal(view());
      return remember(this.names, `${type}${text}`, () => {
        const name = `${stem}${this.all.length}`;
        this.all.push({ name, type, text });
        return new Code(name);
      });
    });
  }

  /** Declares a function that makes the value. */
  declareLazy(type: string, stem: string, value: object, view: () => Data = () => data(value)): Code {
    return this.declare(`rt.Lazy<${type}>`, stem, value, () => new Code(`() => (${literal(view())})`));
  }

  instruction(instruction: InstructionSpec): Code {
    const known = this.names.get(instruction);
    if (known) return known;
    const spec = (operand: InstructionSpec["inputs"][number]): Code =>
      this.declare("rt.OperandSpec", "operand", operand, () => {
        const { inline } = operand;
        const texts = (): Data => ({
          bits: inline?.bits,
          texts: new Code(`new Map(${literal([...(inline?.texts ?? [])])})`),
        });
        return data({
          ...operand,
          inline: inline && this.declare('rt.OperandSpec["inline"]', "inline", inline, texts),
        });
      });
    const { outputs, inputs, meaning, traits } = instruction;
    return this.declareLazy("rt.InstructionSpec", "i", instruction, () =>
      data({
        ...instruction,
        outputs: outputs.map(spec),
        inputs: inputs.map(spec),
        meaning: meaning && new Code(`${this.declareLazy("rt.Meaning", "meaning", meaning).text}()`),
        traits: traits && this.declare("object", "traits", traits),
      }),
    );
  }
}

function bitSet(members: readonly number[]): Code {
  return new Code(`0x${members.reduce((bits, member) => bits | (1n << BigInt(member)), 0n).toString(16)}n`);
}

function selectorsView(target: Target, selection: Selection): Record<string, Data> {
  const declarations = new Constants();
  const listOf = memoize((instructions: ReadonlyMap<string, InstructionSpec>) =>
    Array.from(instructions.values(), (each) => [each.name, declarations.instruction(each)]),
  );
  const processors = target.processors.map(({ id, name, features }) => {
    const { rules, instructions, bankSizes, moves, conventions } =
      selection.processors.find((each) => each.id === id) ?? selection.processors[0];
    const listed = listOf(instructions);
    const table = {
      features,
      rules: declarations.declare("bigint", "rules", rules, () => bitSet(rules)),
      instructions: declarations.declareLazy("rt.InstructionList", "instructions", listed),
      bankSizes: bankSizes.length > 0 ? data(bankSizes) : undefined,
      moves: declarations.declare("rt.Move[]", "moves", moves),
      conventions: conventions.map((convention) => declarations.declare("rt.Convention", "convention", convention)),
    };
    return { id, name, exported: exportName(id), table };
  });
  return { declarations: declarations.all, processors };
}
