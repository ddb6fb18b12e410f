// Reports patterns and meanings that are wrong, and patterns that can never win. It counts those that it cannot check.
import type { Diagnostic, Note } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import type { InstructionSpec } from "../../runtime/match/types.ts";
import { remember } from "../../runtime/memo.ts";
import { forgetExpressions } from "../../tools/symbolic/expression.ts";
import type { Origin, Target } from "../model/types/index.ts";
import type { RuleModel, Selection } from "../model/types/patterns.ts";
import { allows, warning } from "./finding.ts";
import { RuleChecker } from "./patterns/checker.ts";
import type { CheckedProcessor } from "./patterns/processors.ts";
import { competitionKey, hides } from "./patterns/shadows.ts";
import { hasFloats } from "./patterns/type-choices.ts";
import type { Prover, Verdict } from "./patterns/verdicts.ts";

export interface PatternOptions {
  /** With one from `loadProver`, patterns are proved, and not only sampled. */
  readonly prover?: Prover;
  /** Called before each pattern and each meaning. */
  readonly progress?: (done: number, total: number, name: string) => void;
  /** Checks only the patterns that have this in their name or their file's, and lists each that falls short. */
  readonly only?: string;
}

interface Outcome extends Verdict {
  readonly origin: Origin;
  readonly name: string;
  readonly hasFloats?: boolean;
}

export function checkPatterns(target: Target, selection: Selection, options: PatternOptions): Diagnostic[] {
  const { rules, ruleNames } = selection;
  const { prover, only } = options;
  const checker = new RuleChecker(target, selection, prover);
  const processorsOf = rules.map((): CheckedProcessor[] => []);
  const specs = new Map<InstructionSpec, CheckedProcessor[]>();
  for (const processor of checker.processors) {
    for (const index of processor.selection.rules) processorsOf[index].push(processor);
    for (const [name, { meaning }] of prover && processor.machine ? processor.selection.instructions : [])
      if (meaning?.outputs.some(Boolean) && name.includes(only ?? ""))
        remember(specs, processor.spec(name), () => []).push(processor);
  }
  const { live, unused } = findUnused(selection, processorsOf);
  const chosen = live.filter((index) =>
    [ruleNames[index], rules[index].origin.span.source.path].some((text) => text.includes(only ?? "")),
  );
  let done = 0;
  const step = (name: string): void => options.progress?.(done++, specs.size + chosen.length, name);

  const findings = new Map<Origin, Diagnostic>();
  const report = (
    code: "wrong-pattern" | "wrong-meaning",
    message: string,
    { kind, origin, reason }: Outcome,
  ): void => {
    if (kind === "wrong" && !allows(code, origin) && !findings.has(origin))
      findings.set(origin, { ...warning(code, message, origin.span, { message: reason }), severity: "error" });
  };
  for (const [spec, processors] of specs) {
    step(spec.name);
    const origin = spec.meaning && selection.meanings.get(spec.meaning);
    const verdict = checker.meaning(spec, processors);
    if (origin)
      report("wrong-meaning", `this meaning of ${spec.name} differs from its semantics`, {
        ...verdict,
        origin,
        name: spec.name,
      });
  }
  const outcomes = chosen.map((index): Outcome => {
    step(ruleNames[index]);
    const { origin, instructions } = rules[index];
    const verdict = checker.rule(rules[index], processorsOf[index]);
    const outcome = { ...verdict, origin, name: ruleNames[index], hasFloats: hasFloats(rules[index]) };
    const using = instructions.length > 0 ? ` of ${[...new Set(instructions)].join(" and ")}` : "";
    report("wrong-pattern", `this pattern${using} changes the value`, outcome);
    return outcome;
  });
  forgetExpressions();
  return [...findings.values(), ...unused, summaryOf(outcomes, options)];
}

/** The indexes of the rules that can win, and findings for the others. */
function findUnused(selection: Selection, processorsOf: readonly object[][]): { live: number[]; unused: Diagnostic[] } {
  const { rules } = selection;
  const byKey = new Map<string, number[]>();
  // A line in a loop or a multiclass makes many rules. It is idle only if all of them are.
  const idle = new Map<string, Diagnostic | undefined>();
  const canWin = (rule: RuleModel, index: number): boolean => {
    const { span } = rule.origin;
    const competing = remember(byKey, competitionKey(rule), () => []);
    const winner = competing.find(
      (other) =>
        hides(rules[other], rule, selection) && processorsOf[index].every((each) => processorsOf[other].includes(each)),
    );
    competing.push(index);
    const place = `${span.source.path}:${span.start}`;
    const isLive = processorsOf[index].length > 0 && winner === undefined;
    const note =
      processorsOf[index].length === 0
        ? { message: "no processor has its predicates and all its instructions" }
        : { message: "it always loses to the pattern", span: rules[winner ?? 0].origin.span };
    if (isLive) idle.set(place, undefined);
    else if (!idle.has(place) && !allows("unused-pattern", rule.origin))
      idle.set(place, warning("unused-pattern", "this pattern can never win", span, note));
    return isLive;
  };
  const live = [...rules.keys()].filter((index) => canWin(rules[index], index));
  return { live, unused: [...idle.values()].flatMap((finding) => finding ?? []) };
}

function summaryOf(outcomes: readonly Outcome[], { prover, only }: PatternOptions): Diagnostic {
  const [proved, sampled, unchecked] = ["proved", "sampled", "unchecked"].map((wanted) =>
    outcomes.filter(({ kind }) => kind === wanted),
  );
  const reasons = (all: readonly Outcome[], words: string): Note[] => {
    if (only !== undefined)
      return all.map(({ name, reason, origin }) => ({ message: `${name} is ${words} ${reason}`, span: origin.span }));
    const byReason = new Map<string, Outcome[]>();
    for (const outcome of all) remember(byReason, outcome.reason, () => []).push(outcome);
    return Array.from(byReason, ([reason, { length, 0: first }]) => ({
      message: `${length} ${words} ${reason}, such as the one`,
      span: first.origin.span,
    }));
  };
  if (!prover) {
    const message = `checked ${count(outcomes.length - unchecked.length, "pattern")}, and could not check ${unchecked.length}`;
    return { severity: "note", message, notes: reasons(unchecked, "unchecked because") };
  }
  const [provedIntegers, integers] = [proved, outcomes].map((all) => all.filter((each) => !each.hasFloats).length);
  const share = { message: `of those without floats, ${provedIntegers} of ${integers} are proved` };
  return {
    severity: "note",
    message: `proved ${proved.length} of ${count(outcomes.length, "pattern")}, only sampled ${sampled.length}, and could not check ${unchecked.length}`,
    notes: [
      ...reasons(sampled, "only sampled because"),
      ...reasons(unchecked, "unchecked because"),
      ...(integers > 0 && integers < outcomes.length ? [share] : []),
    ],
  };
}
