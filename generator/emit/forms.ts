// Declares forms, with the layouts and operands that they use.
import { memoize, remember } from "../../runtime/memo.ts";
import { isChoice } from "../model/operands/choices.ts";
import { isOperandList } from "../model/operands/operand-list.ts";
import { fixedMask } from "../model/types/bits.ts";
import type { Effects } from "../model/types/effects.ts";
import type { Form, Layout } from "../model/types/index.ts";
import { dependencyArguments } from "./choices.ts";
import { type Data, properties, words } from "./code.ts";
import { Declarations, LONGEST_NAME, type Reference } from "./declarations.ts";
import { effectsEmitter } from "./effects.ts";
import { layoutView, renderLayout } from "./layouts.ts";
import { nameOf, OperandEmitter } from "./operands.ts";
import { template } from "./render.ts";
import { RowEmitter } from "./rows.ts";
import { declareRules } from "./rules.ts";
import { namerOf, templateOf } from "./syntax.ts";
import formTemplate from "./templates/form.hbs";

const renderForm = template<Data>(formTemplate);

export class FormEmitter {
  readonly declarations = new Declarations();
  readonly hookPath: (module: string) => string;
  readonly rows: RowEmitter;
  readonly effects: (effects: Effects) => Reference;
  readonly operands: OperandEmitter;
  private readonly layouts = new Map<Layout, Reference>();

  constructor(hookPath: (module: string) => string) {
    this.hookPath = hookPath;
    this.operands = new OperandEmitter(this.declarations, hookPath);
    this.effects = effectsEmitter(this.declarations, (kind) => this.operands.tally(kind));
    this.rows = new RowEmitter({ declarations: this.declarations, operands: this.operands, hookPath });
  }

  /** Named for its format and operands, so that a row says what its instruction takes. */
  readonly form = memoize((form: Form): Reference => {
    const kinds = form.operands
      .filter(({ optional, isInferred }) => !optional && !isInferred)
      .map(({ kind }) => nameOf(kind));
    const full = form.name ?? `${form.layout.format}_${kinds.length > 0 ? kinds.join("_") : "Bare"}`;
    return this.declarations.declare(full.length > LONGEST_NAME ? "Form" : full, renderForm, () => this.view(form));
  });

  private layout(layout: Layout): Reference {
    return remember(this.layouts, layout, () =>
      this.declarations.declare(layout.name ?? layout.format, renderLayout, () => layoutView(layout)),
    );
  }

  private layoutOf(form: Form): Reference {
    const plain = this.layout(form.layout);
    if (!form.operands.some(({ kind }) => isChoice(kind))) return plain;
    return this.operands.instance("Choices", "DependentLayout", () => [
      this.declarations.use(plain),
      ...dependencyArguments(form, (operand) => this.operands.operand(operand)),
    ]);
  }

  private view(form: Form): Data {
    const { layout, fixed, operands, pieces, aliases, priority, suffix, rules } = form;
    const slots = [...new Set([...layout.fields, ...operands].map(({ name }) => name))];
    return {
      text: templateOf(pieces),
      operands: namerOf(operands, (operand) => this.operands.operand(operand)),
      layout: this.declarations.use(this.layoutOf(form)),
      bits: properties({ mask: words(fixedMask(form)), match: words(fixed.match) }),
      details: properties({
        isList: isOperandList(form) || undefined,
        priority: priority || undefined,
        suffix,
        fault: rules && declareRules(rules, slots, (kind) => this.operands.tally(kind), this.declarations),
      }),
      aliases: aliases.map(templateOf),
    };
  }
}
