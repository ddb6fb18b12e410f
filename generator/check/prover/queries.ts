// Puts one question to the solver, in SMT-LIB.
import { remember } from "../../../runtime/memo.ts";
import type { ScalarOperator } from "../../../tools/semantics/operator.ts";
import { OPERATORS } from "../../../tools/semantics/operators.ts";
import { type Smt, smtNumber, smtSlice } from "../../../tools/semantics/smt.ts";
import type { BitVector } from "../../../tools/symbolic/expression.ts";
import { isOnFloats } from "../../../tools/symbolic/simplify.ts";
import { partsInOrder } from "../../../tools/symbolic/walks.ts";
import type { SolverAnswer } from "../patterns/verdicts.ts";
import type { SmtSolver } from "./z3.ts";

const sortOf = ({ bits }: BitVector): Smt => `(_ BitVec ${bits})`;

/** Turns all into bits. Z3's own choice of steps is many times slower to start on such small questions. */
function tacticFor(hasFloats: boolean, hasFunctions: boolean): Smt {
  const steps = [
    hasFloats ? "simplify fpa2bv simplify" : "simplify",
    "propagate-values solve-eqs",
    hasFloats || hasFunctions ? "(using-params ackermannize_bv :div0_ackermann_limit 100000)" : "",
    "(using-params simplify :som true :flat true) simplify max-bv-sharing bit-blast aig sat",
  ];
  return `(then ${steps.join(" ")})`;
}

/**
 * Whether all the conditions can hold. `effort` is in Z3's units of work, and not in time, so that the answer does not
 * depend on how busy the machine is.
 */
export function query(solver: SmtSolver, conditions: readonly BitVector[], effort: number): SolverAnswer {
  const names = new Map<BitVector, Smt>();
  const functions = new Map<string, Smt>();
  const unknowns: BitVector[] = [];
  const [declarations, bindings, links]: string[][] = [[], [], []];
  let hasFloats = false;
  for (const part of partsInOrder(conditions)) {
    const { op, value, types, bits } = part;
    const name = value === undefined ? `e${names.size}` : smtNumber(value, bits);
    const args = part.args.map((arg) => names.get(arg) as Smt);
    const entry = types && (OPERATORS.get(op) as ScalarOperator);
    names.set(part, name);
    hasFloats ||= entry !== undefined && isOnFloats(entry);
    if (value !== undefined) continue;
    const term =
      op === "slice"
        ? smtSlice(args[0], part.offset, bits)
        : op === "join"
          ? `(concat ${args.toReversed().join(" ")})`
          : types && entry?.term?.(types, args[0], args[1], args[2]);
    if (term) {
      bindings.push(`(let ((${name} ${term})) `);
      continue;
    }
    declarations.push(`(declare-const ${name} ${sortOf(part)})`);
    unknowns.push(part);
    if (args.length === 0) continue;
    // An approximate operator is a function of which nothing is known, too.
    const signature = `(${part.args.map(sortOf).join(" ")}) ${sortOf(part)}`;
    const applied = remember(functions, `${op} ${part.name} ${signature}`, () => {
      declarations.push(`(declare-fun f${functions.size} ${signature})`);
      return `f${functions.size}`;
    });
    links.push(`(= ${name} (${applied} ${args.join(" ")}))`);
  }
  const all = [...links, ...conditions.map((each) => `(= ${names.get(each)} #b1)`)].join(" ");
  const assertion = `(assert ${bindings.join("")}(and true ${all})${")".repeat(bindings.length)})`;
  const tactic = tacticFor(hasFloats, links.length > 0);
  const answer = solver(
    `(push) (set-option :rlimit ${effort}) ${declarations.join("")} ${assertion} (check-sat-using ${tactic})`,
  );
  const isMet = answer === "sat\n";
  const model =
    isMet && unknowns.length > 0 ? solver(`(get-value (${unknowns.map((each) => names.get(each)).join(" ")}))`) : "";
  solver("(set-option :rlimit 0) (pop)");
  if (!isMet) return answer === "unsat\n" ? false : undefined;
  const values = model.match(/#[xb]\w+/g) ?? [];
  return new Map(values.map((text, index) => [unknowns[index], BigInt(`0${text.slice(1)}`)]));
}
