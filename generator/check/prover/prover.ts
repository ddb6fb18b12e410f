// Proves obligations with Z3. What is too hard for it as it stands is first narrowed, multiplied out, or split into cases.
import { type BitVector, isZero, number, variable } from "../../../tools/symbolic/expression.ts";
import { allOf, apply, equals, not } from "../../../tools/symbolic/simplify.ts";
import { resize, slice } from "../../../tools/symbolic/slices.ts";
import { evaluator, partsInOrder, substitution, variablesIn } from "../../../tools/symbolic/walks.ts";
import { keyOf, type Obligation } from "../patterns/obligations.ts";
import { valuationOf } from "../patterns/search.ts";
import type { Prover, SolverAnswer } from "../patterns/verdicts.ts";
import { isProduct, withoutProducts } from "./products.ts";
import { query } from "./queries.ts";
import { loadZ3, type SmtSolver } from "./z3.ts";

/** In Z3's units, of which a second has some millions. */
const EFFORT = { first: 300_000, last: 20_000_000 };
/** The sizes that guards commonly confine a factor to. */
const NARROW_SIZES = [8, 16, 24, 32, 64];
const SHIFTS = new Set(["shl", "srl", "sra"]);

/** A prover for `check`, which remembers what it has proved. It fails if the package `z3-solver` is not installed. */
export async function loadProver(): Promise<Prover> {
  return new SmtProver(await loadZ3());
}

function changed({ goal, assumptions }: Obligation, from: BitVector, to: BitVector): Obligation {
  const change = substitution((part) => (part === from ? to : undefined));
  return { goal: change(goal), assumptions: assumptions.map(change).filter(({ value }) => value !== 1n) };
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
      const hasProducts = partsInOrder([obligation.goal]).some(isProduct);
      const first = hasProducts ? undefined : this.ask(obligation, EFFORT.first);
      if (first !== undefined) return first;
      if (hasProducts && this.isRefutedByAlgebra(obligation)) return false;
      return this.isRefutedByCases(obligation) ? false : this.ask(obligation, EFFORT.last);
    });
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
    const narrow = this.narrowed(given);
    if (this.ask(narrow, EFFORT.first / 10) === false) return true;
    const [goal, ...assumptions] = withoutProducts([narrow.goal, ...narrow.assumptions]);
    return this.ask({ goal, assumptions }, EFFORT.last) === false;
  }

  /** A factor that the assumptions confine to fewer bits becomes an extension of a smaller variable. */
  private narrowed(given: Obligation): Obligation {
    const { assumptions } = given;
    const assumed = new Set(variablesIn(...assumptions));
    const factors = variablesIn(...partsInOrder([given.goal]).filter(isProduct)).filter((each) => assumed.has(each));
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

  /** Tries each value of a variable that is a shift's amount. Few are possible, or else the others give poison. */
  private isRefutedByCases(obligation: Obligation): boolean {
    const shifts = partsInOrder([obligation.goal]).filter(({ op }) => SHIFTS.has(op));
    const [chosen, another] = variablesIn(...shifts.map(({ args }) => args[1]));
    if (chosen === undefined || another !== undefined) return false;
    const widest = Math.max(...shifts.map(({ bits }) => bits));
    const limit = number(Math.min(widest, 2 ** chosen.bits) - 1, chosen.bits);
    const powers = Array.from({ length: chosen.bits }, (_, at) => 1n << BigInt(at)).filter((each) => each >= widest);
    const others = allOf([apply("setult", limit, chosen), ...powers.map((each) => not(equals(chosen, each)))]);
    const isOwn = (assumption: BitVector): boolean => variablesIn(assumption).every((each) => each === chosen);
    const own = obligation.assumptions.filter(isOwn);
    const isCovered =
      this.ask({ goal: others, assumptions: own }, EFFORT.first) === false ||
      this.ask({ goal: obligation.goal, assumptions: [...obligation.assumptions, others] }, EFFORT.first) === false;
    const allows = evaluator(own);
    const values = [...Array.from({ length: Number(limit.value) + 1 }, (_, at) => BigInt(at)), ...powers];
    return (
      isCovered &&
      values.every((value) => {
        if (allows(valuationOf(new Map([[chosen, value]]))).includes(0n)) return true;
        const one = changed(obligation, chosen, number(value, chosen.bits));
        return isZero(one.goal) || this.solve(one, keyOf(one)) === false;
      })
    );
  }
}
