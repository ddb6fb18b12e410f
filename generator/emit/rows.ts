// Declares what rows share: shapes, traits and the bundle hook. A row's own text and opcode stay in the table.

import { remember } from "../../runtime/memo.ts";
import { fixedMask, heldBits } from "../model/types/bits.ts";
import type { BundleHook, Layout, SharedRowForm, Traits, TraitValue } from "../model/types/index.ts";
import { Code, type Data, hex, words } from "./code.ts";
import { type Declarations, LONGEST_NAME, type Reference } from "./declarations.ts";
import type { OperandEmitter } from "./operands.ts";
import { template } from "./render.ts";
import { declareRules } from "./rules.ts";
import { namerOf } from "./syntax.ts";
import bundleHookTemplate from "./templates/bundle-hook.hbs";
import constantTemplate from "./templates/constant.hbs";

const renderConstant = template<Data>(constantTemplate);
const renderBundleHook = template<Data>(bundleHookTemplate);

/** Which of the hook's types some traits must have. */
type TraitsUse = "Instruction" | "Operand" | "Parameter";

export interface RowEmitterContext {
  readonly declarations: Declarations;
  readonly operands: OperandEmitter;
  hookPath(module: string): string;
}

export class RowEmitter {
  private readonly context: RowEmitterContext;
  private readonly layouts = new Map<Layout, Reference>();
  private readonly shapes = new Map<SharedRowForm, Reference>();
  private readonly declaredTraits = new Map<TraitsUse, Map<Traits, Reference>>();

  constructor(context: RowEmitterContext) {
    this.context = context;
  }

  shape(shape: SharedRowForm, hook: BundleHook | undefined): Reference {
    const { declarations, operands } = this.context;
    const { layout, priority, roles, rules } = shape;
    return remember(this.shapes, shape, () =>
      operands.instance(hintFor(layout), "RowShape", () => [
        {
          layout: declarations.use(this.layout(layout)),
          mask: words(fixedMask(shape)),
          priority: priority || undefined,
          operands: namerOf(shape.operands, (operand) => operands.operand(operand)),
          fault:
            rules &&
            declareRules(
              rules,
              layout.fields.map(({ name }) => name),
              (kind) => operands.tally(kind),
              declarations,
            ),
          roles: hook && roles.map((role) => declarations.use(this.traits(role, "Operand", hook))),
        },
      ]),
    );
  }

  traits(traits: Traits, use: TraitsUse, hook: BundleHook): Reference {
    const { declarations, operands } = this.context;
    const data = (value: TraitValue): Data => {
      if (typeof value !== "object") return value;
      if ("fields" in value)
        return Object.fromEntries(Array.from(value.fields, ([field, each]) => [field, data(each)]));
      if (!("operand" in value)) return value.map(data);
      return operands.operand({ name: "", kind: value.operand, implied: 0, isOutput: false });
    };
    const declared = remember(this.declaredTraits, use, () => new Map<Traits, Reference>());
    return remember(declared, traits, () =>
      declarations.declare(
        traits.name.length > LONGEST_NAME ? "Traits" : traits.name || `${use}Traits`,
        renderConstant,
        () => ({
          type: `rt.${use}Traits<typeof ${declarations.use(this.hook(hook)).text}>`,
          value: data(traits),
        }),
      ),
    );
  }

  hook({ module, exported }: BundleHook): Reference {
    const { declarations, hookPath } = this.context;
    return declarations.declare("BundleHook", renderBundleHook, () => ({ module: hookPath(module), exported }));
  }

  private layout(layout: Layout): Reference {
    const { format, size, opcode, fields, bigEndian } = layout;
    const args = (): Data[] => {
      const pieces = fields.map(({ name, slices }) => [
        name,
        ...slices.flatMap(({ from, to, width }) => [from, to, width]),
      ]);
      return [format, size, new Code(hex(heldBits(opcode), 2 * size)), pieces, ...(bigEndian ? [true] : [])];
    };
    return remember(this.layouts, layout, () =>
      this.context.operands.instance(`Bits_${hintFor(layout)}`, "RowLayout", args),
    );
  }
}

function hintFor({ format, fields }: Layout): string {
  return [format, ...fields.map(({ name }) => name)].join("_");
}
