// Checks a rule or a meaning at each of its types, on each of its processors, and with each way to hold its operands.
import type { InstructionSpec } from "../../../runtime/match/types.ts";
import { typeNamed } from "../../../runtime/match/value-type.ts";
import { evaluateTerm } from "../../../tools/compiler/patterns/meaning.ts";
import { SemanticsError } from "../../../tools/semantics/table.ts";
import { variable } from "../../../tools/symbolic/expression.ts";
import type { Target } from "../../model/types/index.ts";
import type { RuleModel, Selection } from "../../model/types/patterns.ts";
import { NeverTyped } from "./accesses.ts";
import { type Claim, claimOf, computesFloat, type Equation, equationOf, unknownValue } from "./claims.ts";
import { applyInstruction } from "./instructions.ts";
import { type CheckedProcessor, CheckedProcessors } from "./processors.ts";
import { type Asker, SharedAnswers } from "./shared-answers.ts";
import type { RuleSetting } from "./side.ts";
import { shapesWithin, type TriedSizes, typeChoices } from "./type-choices.ts";
import { ClaimJudge, PROVED, type Prover, TOO_HARD, UNMET, type Verdict, worse } from "./verdicts.ts";

const SAMPLED_SIZES: TriedSizes = { alone: [1, 8, 16, 32, 64], together: [1, 8, 16, 32, 64], mostChoices: 48 };
const PROVED_SIZES: TriedSizes = {
  alone: [1, 2, 3, 4, 5, 6, 7, 8, 16, 24, 32, 48, 64, 128],
  together: [1, 2, 7, 8, 16, 24, 32, 64, 128],
  mostChoices: 1000,
};
const NEVER: Verdict = { kind: "unchecked", reason: "it applies at no type that is tried" };

/** Samples leave out a processor whose instructions have the same operands and meanings as an earlier one's. */
function oneOfEachKind(processors: readonly CheckedProcessor[], instructions: readonly string[]): CheckedProcessor[] {
  const kept: CheckedProcessor[] = [];
  for (const each of processors)
    if (!kept.some((other) => instructions.every((name) => other.spec(name) === each.spec(name)))) kept.push(each);
  return kept;
}

export class RuleChecker {
  readonly processors: readonly CheckedProcessor[];
  private readonly target: Target;
  private readonly selection: Selection;
  private readonly prover: Prover | undefined;
  private readonly judge = new ClaimJudge();
  private readonly namedTypes: readonly string[];

  constructor(target: Target, selection: Selection, prover: Prover | undefined) {
    this.target = target;
    this.selection = selection;
    this.prover = prover;
    this.processors = new CheckedProcessors(target, selection).list;
    const types = selection.rules.flatMap(({ shape }) => shapesWithin(shape).map(({ inferred }) => inferred));
    this.namedTypes = [...new Set(types)].filter((type) => typeof type === "string");
  }

  rule(rule: RuleModel, processors: readonly CheckedProcessor[]): Verdict {
    const choices = typeChoices(rule, this.prover ? PROVED_SIZES : SAMPLED_SIZES, this.namedTypes);
    return this.decide(
      choices.map((choice) => equationOf(rule, choice, this.selection)),
      this.prover ? processors : oneOfEachKind(processors, rule.instructions),
    );
  }

  /** A `Meaning` against the semantics. Where there are none, it is compared with itself. */
  meaning({ name, operandNames, outputs, meaning }: InstructionSpec, processors: readonly CheckedProcessor[]): Verdict {
    const names = operandNames.slice(outputs.length);
    const inputs = (meaning?.inputs ?? []).map((type, index) => unknownValue(`leaf ${index}`, typeNamed(type), false));
    const equations = (meaning?.outputs ?? []).flatMap((term, index): Equation[] => {
      if (term === undefined) return [];
      const type = "slot" in term ? inputs[term.slot].type : typeNamed("type" in term ? String(term.type) : "untyped");
      return [
        {
          named: new Map(inputs.map((value, at) => [names[at], value])),
          computesFloat: "op" in term && computesFloat(term.op),
          source: (side) => evaluateTerm(term, [...inputs], side),
          result: (side) => applyInstruction(side, name, type, inputs).output?.(index, type),
        },
      ];
    });
    return this.decide(equations, processors);
  }

  private decide(equations: readonly Equation[], processors: readonly CheckedProcessor[]): Verdict {
    let verdict: Verdict | undefined;
    let [isUnmet, canApply] = [false, false];
    const isProved = (): boolean => !isUnmet && (verdict ?? PROVED) === PROVED;
    for (const equation of equations) {
      const done = new SharedAnswers<CheckedProcessor, void>();
      for (const processor of processors) {
        done.get("", processor, (ask) => {
          for (const [each, claim] of this.verdicts(equation, ask, isProved)) {
            canApply ||= each !== PROVED || !this.prover || this.judge.canApply(claim as Claim, this.prover);
            if (each === UNMET) isUnmet = true;
            else verdict = worse(verdict ?? each, each);
            if (each.kind === "wrong") return;
          }
        });
        if (verdict?.kind !== "wrong") continue;
        const place = processor === processors[0] ? "" : `on ${processor.selection.id}, `;
        return { kind: "wrong", reason: place + verdict.reason };
      }
    }
    // Guards often cannot hold at some types, or with some ways to hold a constant.
    if (isUnmet) return verdict ? worse(verdict, TOO_HARD) : UNMET;
    return verdict === undefined ? NEVER : canApply ? verdict : { kind: "unchecked", reason: "its guards never hold" };
  }

  /** First each operand is held in its first way. Then one at a time is held in each other way. */
  private *verdicts(
    equation: Equation,
    ask: Asker<CheckedProcessor>,
    isProved: () => boolean,
  ): Generator<[Verdict, Claim?]> {
    const { target, selection } = this;
    const variations: (readonly [operand: number, way: number])[] = [[-1, 0]];
    for (const [varied, way] of variations) {
      let [operand, count] = [0, 0];
      const setting: RuleSetting = {
        ...{ target, selection, ask, assumptions: [] },
        fresh: (kind, bits) => variable(`${kind} ${count++}`, bits),
        pickHolding: (ways, isConstant) => {
          if (varied < 0 && (isConstant || this.prover))
            for (let other = 1; other < ways; other++) variations.push([operand, other]);
          return operand++ === varied ? way : 0;
        },
      };
      try {
        const claim = claimOf(equation, setting);
        const verdict = claim && this.judge.judge(claim, isProved() ? this.prover : undefined);
        if (verdict) yield [verdict, claim];
      } catch (failure) {
        if (failure instanceof SemanticsError) yield [{ kind: "unchecked", reason: failure.message }];
        else if (!(failure instanceof NeverTyped)) throw failure;
      }
    }
  }
}
