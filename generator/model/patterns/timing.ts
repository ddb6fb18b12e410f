// Reads the records of waits and hazards.
import { Def, type Records } from "../../../dsl/index.ts";
import { remember } from "../../../runtime/memo.ts";
import {
  type Dependence,
  type HazardRule,
  type InstructionKind,
  matchesName,
  type SpeltInstruction,
  type TimingRule,
} from "../../../tools/compiler/patterns/timing-rules.ts";
import type { Findings } from "../../findings.ts";
import { assemblyText, failAt, flag, intIn } from "../records/record-fields.ts";
import type * as model from "../types/index.ts";
import { fileOf, fingerprint } from "./names.ts";
import type { RuleContext } from "./rules.ts";

/** A rule, and the records that must exist on a processor for it to have the rule. */
export interface StatedTiming {
  readonly rule: TimingRule;
  readonly needs: readonly Def[];
}

export function readTiming(
  records: Records,
  target: model.Target,
  context: RuleContext,
  findings: Findings,
): StatedTiming[] {
  const reader = new TimingReader(records.derivedFrom("RegisterBank"), target, context);
  const each = (name: string, read: (def: Def) => TimingRule): StatedTiming[] =>
    findings.attemptEach(records.derivedFrom(name), (def) => ({ rule: read(def), needs: [def] }));
  const rules = [
    ...each("AccessCounter", (def) => reader.counter(def)),
    ...findings.attemptEach(records.derivedFrom("AccessQueue"), (def) => reader.queues(def)).flat(),
    ...each("Hazard", (def) => ({ hazard: reader.hazard(def) })),
    ...each("ReplayedRun", (def) => ({ replayed: reader.kind(def.def("Kind")) })),
    ...each("IdleInstruction", (def) => reader.idle(def)),
  ];
  const idler = rules.find(({ rule: { hazard, replayed } }) => replayed || (hazard && !hazard.remedy));
  if (idler && !rules.some(({ rule }) => rule.idle))
    findings.attempt(() =>
      failAt(idler.needs[0], undefined, "this needs idle cycles, and there is no IdleInstruction"),
    );
  return [...Array.from(reader.kinds.values(), (kind) => ({ rule: { kind }, needs: [] })), ...rules];
}

class TimingReader {
  readonly kinds = new Map<Def, InstructionKind & { name: string }>();
  private readonly banks: readonly Def[];
  private readonly target: model.Target;
  private readonly context: RuleContext;
  private readonly known = new Map<string, readonly string[]>();

  constructor(banks: readonly Def[], target: model.Target, context: RuleContext) {
    this.banks = banks;
    this.target = target;
    this.context = context;
  }

  /** Returns its name. */
  kind(def: Def): string {
    return remember(this.kinds, def, () => {
      const some = (list: readonly string[]): readonly string[] | undefined => (list.length > 0 ? list : undefined);
      const kind = {
        formats: some(this.patterns(def, "Formats", ({ form }) => form.layout.format)),
        names: some(this.patterns(def, "Names", ({ origin }) => origin.record)),
        among: some(this.kindsIn(def, "Among")),
        except: some(this.kindsIn(def, "Except")),
        hasResult: flag(def, "HasResult") || undefined,
        sets: some(def.strings("Sets")),
        operands: some(def.strings("Operands")),
      };
      return { name: def.anonymous ? `kind_${fingerprint(kind)}` : def.name, ...kind };
    }).name;
  }

  counter(def: Def): TimingRule {
    const wait = this.spelt(def, "Wait");
    if (!wait.operands.at(-1)?.includes("$")) failAt(def, "Wait", "a wait's last operand needs a $ for the count");
    if (def.anonymous) failAt(def, undefined, "a counter needs a name");
    const most = intIn(def, "Most", 1, 1 << 16);
    return { counter: { name: def.name, wait, most, emptyBefore: this.kindsIn(def, "EmptyBefore") } };
  }

  queues(def: Def): StatedTiming[] {
    return def.defs("Counters").map((counter) => ({
      needs: [def, counter],
      rule: {
        queue: {
          kind: this.kind(def.def("Kind")),
          counter: counter.name,
          inOrder: flag(def, "InOrder"),
          disordersAll: flag(def, "DisordersAll"),
          writesInOrder: flag(def, "WritesInOrder"),
          holdsSources: flag(def, "HoldsSources"),
        },
      },
    }));
  }

  hazard(def: Def): HazardRule {
    const gap = intIn(def, "Gap", 0, 1 << 10);
    const remedy = def.get("Remedy") === undefined ? undefined : this.spelt(def, "Remedy");
    if (gap === 0 && !remedy) failAt(def, undefined, "a hazard needs a gap or a remedy");
    const [first, second] = [this.kind(def.def("First")), this.kind(def.def("Second"))];
    const arming = def.get("ArmedBy") && {
      kind: this.kind(def.def("ArmedBy")),
      groupSize: intIn(def, "GroupSize", 1, 64),
      byOthers: flag(def, "ArmedByOthers"),
    };
    return {
      origin: fileOf(def.span),
      first,
      dependence: def.def("Depends").name as Dependence,
      second,
      gap,
      banks: def.defs("Banks").map((bank) => this.banks.indexOf(bank)),
      counted: this.kind(def.def("Counted")),
      endedBy: this.kindsIn(def, "EndedBy"),
      remedy,
      endsBeforeLeaving: flag(def, "EndsBeforeLeaving"),
      arming: arming || undefined,
    };
  }

  idle(def: Def): TimingRule {
    this.context.useInstruction({ def, field: "Of" }, def.def("Of"), 1);
    return { idle: { instruction: def.def("Of").name, most: intIn(def, "Most", 1, 1 << 10) } };
  }

  private kindsIn(def: Def, field: string): string[] {
    return def.defs(field).map((each) => this.kind(each));
  }

  private patterns(def: Def, field: string, nameOf: (instruction: model.Instruction) => string): readonly string[] {
    const names = remember(this.known, field, () => {
      const lists = new Set(this.target.processors.map(({ instructions }) => instructions));
      return [...new Set([...lists].flatMap((list) => list.map(nameOf)))];
    });
    for (const pattern of def.strings(field)) {
      const [longest] = pattern.split("*").sort((a, b) => b.length - a.length);
      if (!names.some((name) => name.includes(longest) && matchesName(pattern, name)))
        failAt(def, field, `'${pattern}' matches no ${field === "Names" ? "instruction" : "format"}`);
    }
    return def.strings(field);
  }

  private spelt(def: Def, field: string): SpeltInstruction {
    const { operator, args } = def.dag(field);
    const operands = args.filter((arg) => typeof arg === "string");
    if (!(operator instanceof Def) || !operator.isA("Instruction") || operands.length < args.length)
      return failAt(def, field, "expected one instruction, with its operands as text");
    this.context.useInstruction({ def, field }, operator, args.length);
    return { instruction: operator.name, operands: operands.map((text) => assemblyText(def, field, text)) };
  }
}
