// Decides a claim: with a solver if there is one, and by samples where that does not settle it.
import { remember } from "../../../runtime/memo.ts";
import { type BitVector, isZero, number } from "../../../tools/symbolic/expression.ts";
import { evaluator } from "../../../tools/symbolic/walks.ts";
import type { Claim } from "./claims.ts";
import { AssumptionGroups, keyOf, type Obligation } from "./obligations.ts";
import { isGarbage, Sampler } from "./samples.ts";
import { search, type ValueAssignment, valuationOf } from "./search.ts";

/** From the best to the worst. */
const VERDICTS = ["proved", "sampled", "unchecked", "wrong"] as const;

export interface Verdict {
  readonly kind: (typeof VERDICTS)[number];
  /** Why it is no better, or a counterexample. */
  readonly reason: string;
}

/** Values that meet an obligation, or false if none do. Undefined if the solver gives up. */
export type SolverAnswer = ValueAssignment | false | undefined;

export interface Prover {
  /** `key` is the obligation's. */
  solve(obligation: Obligation, key: string): SolverAnswer;
}

export const PROVED: Verdict = { kind: "proved", reason: "" };
export const TOO_HARD: Verdict = { kind: "sampled", reason: "the solver gave up" };
export const UNMET: Verdict = { kind: "unchecked", reason: "no sample met its guards" };

const BY_GARBAGE = ", because undefined bits, such as those of a register above its value, may be anything";

export const worse = (a: Verdict, b: Verdict): Verdict => (VERDICTS.indexOf(b.kind) > VERDICTS.indexOf(a.kind) ? b : a);

export class ClaimJudge {
  /** Whether a sample met each obligation's assumptions. None met its goal. */
  private readonly sampled = new Map<string, boolean>();

  /** Undefined if its assumptions cannot hold. */
  judge(claim: Claim, prover: Prover | undefined): Verdict | undefined {
    const groups = new AssumptionGroups(claim.assumptions);
    if (groups.isContradictory) return undefined;
    if (claim.fault) return { kind: "wrong", reason: claim.fault };
    let verdict = PROVED;
    const seen = new Set<string>();
    for (const goal of new Set([...claim.goals, claim.traps])) {
      const obligation = groups.obligation(goal);
      const key = isZero(obligation.goal) ? "" : keyOf(obligation);
      if (key === "" || seen.size === seen.add(key).size) continue;
      const solved = verdict === PROVED ? prover?.solve(obligation, key) : undefined;
      const found = solved === false ? undefined : (solved ?? this.sample(obligation, key));
      if (typeof found === "object") {
        if (goal === claim.traps) return { kind: "unchecked", reason: "an instruction may trap" };
        return this.refute(claim, groups, found, prover);
      }
      if (found !== undefined) verdict = worse(verdict, found ? TOO_HARD : UNMET);
    }
    return verdict;
  }

  /** Whether some values meet its assumptions. A proof would say nothing otherwise. */
  canApply(claim: Claim, prover: Prover): boolean {
    return new AssumptionGroups(claim.assumptions).groups.every((assumptions) => {
      const met = { goal: number(1, 1), assumptions };
      return this.search(met) !== false || Boolean(prover.solve(met, keyOf(met)));
    });
  }

  private sample(obligation: Obligation, key: string): ValueAssignment | boolean {
    const found = this.sampled.get(key) ?? this.search(obligation);
    return typeof found === "boolean" ? remember(this.sampled, key, () => found) : found;
  }

  /** The samples depend only on the question, and not on those before it. */
  private search(obligation: Obligation, fixed?: ValueAssignment): ValueAssignment | boolean {
    return search(obligation, new Sampler(0x9e3779b9), fixed);
  }

  /** From values that meet one goal to some for which the whole claim is wrong, if there are any. */
  private refute(claim: Claim, groups: AssumptionGroups, start: ValueAssignment, prover: Prover | undefined): Verdict {
    const isWrong = claim.isWrong();
    const whole = { goal: groups.solved(isWrong), assumptions: groups.all };
    let values: ValueAssignment | boolean = start;
    for (const assumptions of groups.groups)
      if (typeof values === "object") values = this.search({ goal: number(1, 1), assumptions }, values);
    if (typeof values === "object") values = this.search(whole, values);
    if (typeof values !== "object") {
      const solved = prover?.solve(whole, keyOf(whole));
      if (solved === false && claim.isExact && isZero(claim.traps)) return PROVED;
      values = solved || this.search(whole);
    }
    if (typeof values === "object") {
      const evaluate = evaluatorOf(groups, values);
      if ([isWrong, ...claim.assumptions].every(evaluate)) {
        const withZeros = evaluatorOf(groups, new Map([...values].filter(([part]) => !isGarbage(part))));
        return { kind: "wrong", reason: claim.describe(evaluate) + (withZeros(isWrong) ? "" : BY_GARBAGE) };
      }
    }
    if (values === false) return UNMET;
    return claim.isExact ? TOO_HARD : { kind: "sampled", reason: "it computes with undefined bits" };
  }
}

function evaluatorOf(groups: AssumptionGroups, values: ValueAssignment): (expression: BitVector) => bigint {
  const valuation = valuationOf(values);
  return (expression) => evaluator([groups.solved(expression)])(valuation)[0];
}
