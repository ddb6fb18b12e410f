// Reports patterns that are wrong or can never win, and counts those that cannot be checked.
import type { Diagnostic } from "../../runtime/diagnostics/index.ts";
import { remember } from "../../runtime/memo.ts";
import type { ProcessorSelection, RuleModel, Selection } from "../model/types/patterns.ts";
import { allows, warning } from "./finding.ts";
import { testRule } from "./patterns/equivalence.ts";
import { competitionKey, hides } from "./patterns/shadows.ts";

export function checkPatterns(selection: Selection): Diagnostic[] {
  const { rules } = selection;
  const processorsOf = rules.map((): ProcessorSelection[] => []);
  for (const processor of selection.processors)
    for (const index of processor.rules) processorsOf[index].push(processor);
  const findings: Diagnostic[] = [];
  const unchecked = new Map<string, RuleModel[]>();
  const byKey = new Map<string, number[]>();
  // A line in a loop or a multiclass makes many rules. It is idle only if all of them are.
  const idle = new Map<string, Diagnostic | undefined>();
  let checked = 0;
  rules.forEach((rule, index) => {
    const { span } = rule.origin;
    const competing = remember(byKey, competitionKey(rule), () => []);
    const winner = competing.find(
      (other) =>
        hides(rules[other], rule, selection) && processorsOf[index].every((each) => processorsOf[other].includes(each)),
    );
    competing.push(index);
    const place = `${span.source.path}:${span.start}`;
    if (processorsOf[index].length === 0 || winner !== undefined) {
      const notes =
        processorsOf[index].length === 0
          ? [{ message: "no processor has its predicates and all its instructions" }]
          : [{ message: "it always loses to the pattern", span: rules[winner ?? 0].origin.span }];
      if (!idle.has(place) && !allows("unused-pattern", rule.origin))
        idle.set(place, warning("unused-pattern", "this pattern can never win", span, ...notes));
      return;
    }
    idle.set(place, undefined);
    const verdict = testRule(rule, processorsOf[index], selection);
    if (verdict.kind === "unchecked") remember(unchecked, verdict.reason, () => []).push(rule);
    else checked++;
    if (verdict.kind === "wrong" && !allows("wrong-pattern", rule.origin)) {
      const using = rule.instructions.length > 0 ? ` of ${[...new Set(rule.instructions)].join(" and ")}` : "";
      const finding = warning("wrong-pattern", `this pattern${using} changes the value`, span, {
        message: verdict.counterexample,
      });
      findings.push({ ...finding, severity: "error" });
    }
  });
  const reasons = Array.from(unchecked, ([reason, [first, ...others]]) => ({
    message: `${others.length + 1} because ${reason}, such as the one`,
    span: first.origin.span,
  }));
  const total = [...unchecked.values()].flat().length;
  const summary: Diagnostic = {
    severity: "note",
    message: `checked ${checked} patterns, and could not check ${total}`,
    notes: reasons,
  };
  return [...findings, ...[...idle.values()].flatMap((finding) => finding ?? []), summary];
}
