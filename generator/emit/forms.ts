// Declares forms, with the layouts and operands that they use.
import { memoizeWeakly, remember } from "../../runtime/memo.ts";
import { isChoice } from "../model/operands/choices.ts";
import { asOperandList } from "../model/operands/operand-list.ts";
import { fixedMask } from "../model/types/bits.ts";
import type { Form, Layout } from "../model/types/index.ts";
import { dependencyArguments } from "./choices.ts";
import { Code, type Data, literal, words } from "./code.ts";
import { Declarations, type Reference } from "./declarations.ts";
import { layoutView, renderLayout } from "./layouts.ts";
import { nameOf, OperandEmitter } from "./operands.ts";
import { template } from "./render.ts";
import { RowEmitter } from "./rows.ts";
import { declareRules } from "./rules.ts";
import { SyntaxWriter } from "./syntax.ts";
import formTemplate from "./templates/form.hbs";

const renderForm = template<Data>(formTemplate);

/** Nothing here depends on the order in which forms are asked for, so it may serve several emissions of one target. */
export class FormEmitter {
  readonly declarations = new Declarations();
  readonly hookPath: (module: string) => string;
  readonly rows: RowEmitter;
  private readonly operands: OperandEmitter;
  private readonly layouts = new WeakMap<Layout, Reference>();

  constructor(hookPath: (module: string) => string) {
    this.hookPath = hookPath;
    this.operands = new OperandEmitter(this.declarations, hookPath);
    this.rows = new RowEmitter({ declarations: this.declarations, operands: this.operands, hookPath });
  }

  /** Named for its format and operands, so that a row says what its instruction takes. */
  readonly form = memoizeWeakly((form: Form): Reference => {
    const kinds = form.operands
      .filter(({ optional, isInferred }) => !optional && !isInferred)
      .map(({ kind }) => nameOf(kind));
    const hint = form.name ?? `${form.layout.format}_${kinds.length > 0 ? kinds.join("_") : "Bare"}`;
    return this.declarations.declare(hint, renderForm, () => ({ definition: new Code(literal(this.view(form))) }));
  });

  private layout(layout: Layout): Reference {
    return remember(this.layouts, layout, () =>
      this.declarations.declare(layout.name ?? layout.format, renderLayout, () => layoutView(layout)),
    );
  }

  private layoutOf(form: Form): Reference {
    const plain = this.layout(form.layout);
    if (!form.operands.some(({ kind }) => isChoice(kind))) return plain;
    return this.operands.instance(`Dependent_${form.layout.format}`, "DependentLayout", () => [
      this.declarations.use(plain),
      ...dependencyArguments(form, (operand) => this.operands.operand(operand)),
    ]);
  }

  private view(form: Form): Data {
    const { layout, fixed, operands, pieces, aliases, priority, suffix, rules } = form;
    const list = asOperandList(form);
    const syntax = new SyntaxWriter(layout.fields, operands, this.operands);
    return {
      layout: this.declarations.use(this.layoutOf(form)),
      mask: words(fixedMask(form)),
      match: words(fixed.match),
      priority: priority || undefined,
      suffix,
      fault: rules && declareRules(rules, syntax.slots, (kind) => this.operands.tally(kind), this.declarations),
      operands: syntax.operandsBySlot(),
      list: list && syntax.list(list),
      text: list ? undefined : syntax.text(pieces),
      aliases: aliases.length === 0 ? undefined : aliases.map((alias) => syntax.text(alias)),
    };
  }
}
