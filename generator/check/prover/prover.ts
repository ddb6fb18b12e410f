// Proves obligations with Z3. What is too hard for it as it stands is first narrowed, multiplied out, or split into cases.
import { type BitVector, isZero, variable } from "../../../tools/symbolic/expression.ts";
import { withOffset } from "../../../tools/symbolic/identities.ts";
import { apply, not } from "../../../tools/symbolic/simplify.ts";
import { resize, slice } from "../../../tools/symbolic/slices.ts";
import { memoryReadBy } from "../../../tools/symbolic/start.ts";
import { partsInOrder, substitution, variablesIn } from "../../../tools/symbolic/walks.ts";
import { conjuncts, keyOf, type Obligation } from "../patterns/obligations.ts";
import type { Prover, SolverAnswer } from "../patterns/verdicts.ts";
import { type CaseSplitter, casesOfChoice, casesOfShift, changed } from "./cases.ts";
import { isProduct, withoutProducts } from "./products.ts";
import { query } from "./queries.ts";
import { isDivision, withoutDivisions } from "./quotients.ts";
import { loadZ3, type SmtSolver } from "./z3.ts";

/** In Z3's units, of which a second has some millions. */
const EFFORT = { first: 300_000, cover: 3_000_000, last: 20_000_000 };
/** A goal that can hold in more ways than this is asked a way at a time. Many of those are alike. */
const MOST_WAYS = 4;
/** The sizes that guards commonly confine a factor to. */
const NARROW_SIZES = [8, 16, 24, 32, 64];

/** The solver is quick with the others. */
const isWideDivision = (part: BitVector): boolean =>
  isDivision(part) && part.bits > 8 && part.args[1].value === undefined;

/** A prover for `check`, which remembers what it has proved. It fails if the package `z3-solver` is not installed. */
export async function loadProver(): Promise<Prover> {
  return new SmtProver(await loadZ3());
}

class SmtProver implements Prover {
  private readonly solver: SmtSolver;
  /** Values belong to one obligation's variables, so they are not kept. */
  private readonly answers = new Map<string, false | undefined>();

  constructor(solver: SmtSolver) {
    this.solver = solver;
  }

  solve(obligation: Obligation, key: string): SolverAnswer {
    return this.once(key, () => {
      const merged = this.withOneAddress(obligation);
      if (merged && this.refutes(merged)) return false;
      if (partsInOrder([obligation.goal]).some(isWideDivision) && this.isRefutedWithoutDividing(obligation))
        return false;
      const ways = conjuncts(not(obligation.goal)).map(not);
      const hasProducts = partsInOrder([obligation.goal]).some(isProduct);
      const first = hasProducts || ways.length > MOST_WAYS ? undefined : this.ask(obligation, EFFORT.first);
      if (first !== undefined) return first;
      const plain = this.withoutMasks(obligation);
      if (plain.goal !== obligation.goal && this.refutes(plain)) return false;
      if (ways.length > MOST_WAYS) return this.solveEach(ways, obligation.assumptions);
      if (hasProducts && this.isRefutedByCases(obligation, casesOfChoice)) return false;
      if (hasProducts && this.isRefutedByAlgebra(obligation)) return false;
      return this.isRefutedByCases(obligation, casesOfShift) ? false : this.ask(obligation, EFFORT.last);
    });
  }

  private refutes(obligation: Obligation): boolean {
    return isZero(obligation.goal) || this.solve(obligation, keyOf(obligation)) === false;
  }

  /** The first answer that is no refutation. */
  private solveEach(goals: readonly BitVector[], assumptions: readonly BitVector[]): SolverAnswer {
    for (const goal of goals) {
      const answer = this.solve({ goal, assumptions }, keyOf({ goal, assumptions }));
      if (answer !== false) return answer;
    }
    return false;
  }

  /** Where both sides read memory, each spells the address its own way. Once those are shown equal, one spelling serves. */
  private withOneAddress(obligation: Obligation): Obligation | undefined {
    const reads = partsInOrder([obligation.goal]).filter((part) => memoryReadBy(part) !== undefined);
    const [first, second, ...others] = new Set(reads.map(({ args }) => withOffset(args[0])[0]));
    if (first?.bits !== second?.bits || !first || others.length > 0) return undefined;
    const differs = { goal: apply("setne", first, second), assumptions: obligation.assumptions };
    if (this.ask(differs, EFFORT.cover) !== false) return undefined;
    const [kept, other] = first.id < second.id ? [first, second] : [second, first];
    const { goal } = changed({ goal: obligation.goal, assumptions: [] }, other, kept);
    return goal === obligation.goal ? undefined : { goal, assumptions: obligation.assumptions };
  }

  /** A value with some of its bits masked or extended over becomes itself, where the assumptions make that the same. */
  private withoutMasks({ goal, assumptions }: Obligation): Obligation {
    const rebuild: (root: BitVector) => BitVector = substitution((part) => {
      if (part.op !== "join" || part.args.length !== 2) return undefined;
      const whole = part.args.find(({ op, args }) => op === "slice" && args[0].bits === part.bits)?.args[0];
      const differs = whole && { goal: apply("setne", part, whole), assumptions };
      return differs && this.ask(differs, EFFORT.first) === false ? rebuild(whole) : undefined;
    });
    return { goal: assumptions.length > 0 ? rebuild(goal) : goal, assumptions };
  }

  private once(key: string, solve: () => SolverAnswer): SolverAnswer {
    if (this.answers.has(key)) return this.answers.get(key);
    const answer = solve();
    if (!answer) this.answers.set(key, answer);
    return answer;
  }

  private ask(obligation: Obligation, effort: number): SolverAnswer {
    const conditions = [obligation.goal, ...obligation.assumptions];
    if (conditions.some(isZero)) return false;
    return this.once(`${effort} ${keyOf(obligation)}`, () => query(this.solver, conditions, effort));
  }

  private isRefutedByAlgebra(given: Obligation): boolean {
    const narrow = this.narrowed(given, isProduct);
    if (this.ask(narrow, EFFORT.first / 10) === false) return true;
    const [goal, ...assumptions] = withoutProducts([narrow.goal, ...narrow.assumptions]);
    return this.ask({ goal, assumptions }, EFFORT.last) === false;
  }

  private isRefutedWithoutDividing(given: Obligation): boolean {
    const narrow = this.narrowed(given, isDivision);
    const [goal, ...assumptions] = withoutDivisions([narrow.goal, ...narrow.assumptions]);
    return this.ask({ goal, assumptions }, EFFORT.cover) === false;
  }

  /** An operand of a hard part, if the assumptions confine it to fewer bits, becomes an extension of a smaller variable. */
  private narrowed(given: Obligation, isHard: (part: BitVector) => boolean): Obligation {
    const { assumptions } = given;
    const assumed = new Set(variablesIn(...assumptions));
    const factors = variablesIn(...partsInOrder([given.goal]).filter(isHard)).filter((each) => assumed.has(each));
    let narrow = given;
    for (const factor of factors) {
      const sizes = NARROW_SIZES.filter((size) => size < factor.bits);
      const extensions = sizes.flatMap((size) => [false, true].map((isSigned) => ({ size, isSigned })));
      const found = extensions.find(({ size, isSigned }) => {
        const goal = apply("setne", factor, resize(slice(factor, 0, size), factor.bits, isSigned));
        return this.ask({ goal, assumptions }, EFFORT.first) === false;
      });
      if (found)
        narrow = changed(
          narrow,
          factor,
          resize(variable(`narrow ${factor.name}`, found.size), factor.bits, found.isSigned),
        );
    }
    return narrow;
  }

  /** Cases are split again for as long as they can be, since most then need no solver. */
  private isRefutedByCases(obligation: Obligation, split: CaseSplitter): boolean {
    const found = split(obligation);
    if (found === undefined || !found.rest.some((rest) => this.ask(rest, EFFORT.cover) === false)) return false;
    for (const one of found.cases()) {
      if (isZero(one.goal) || one.assumptions.some(isZero)) continue;
      if (!this.isRefutedByCases(one, split) && !this.refutes(one)) return false;
    }
    return true;
  }
}
