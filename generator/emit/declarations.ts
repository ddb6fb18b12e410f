// Operands, layouts and forms as declarations. Each is built once for the target, and named for each processor.
import { remember } from "../../runtime/memo.ts";
import { Code, type Data, identifier, literal } from "./code.ts";
import type { Template } from "./render.ts";

/** What would have a longer name is named for the first instruction that uses it. */
export const LONGEST_NAME = 48;

/** Stands for a declaration's name. No quoted text or comment can hold this character. */
const MARK = "\0";

/** As code, it is a placeholder for the name that it will have. */
export class Reference extends Code {
  /** Its place among all declarations. */
  readonly id: number;
  readonly hint: string;
  readonly uses: readonly Reference[];
  private readonly render: (name: string) => string;
  /** Text, and between it the placeholders' numbers. */
  private parts: readonly string[] | undefined;

  constructor(id: number, hint: string, uses: readonly Reference[], render: (name: string) => string) {
    super(MARK + id + MARK);
    this.id = id;
    this.hint = identifier(hint);
    this.uses = uses;
    this.render = render;
  }

  source(nameOf: (id: number) => string): string {
    this.parts ??= this.render(this.text).split(MARK);
    let text = this.parts[0];
    for (let at = 1; at < this.parts.length; at += 2) text += nameOf(Number(this.parts[at])) + this.parts[at + 1];
    return text;
  }
}

export class Declarations {
  readonly all: Reference[] = [];
  private readonly byContent = new Map<string, Reference>();
  private uses = new Set<Reference>();

  /** Declares what `build` describes, unless the same is declared under this hint already. */
  declare<View extends Data>(hint: string, render: Template<View & { name: string }>, build: () => View): Reference {
    const outerUses = this.uses;
    const uses = new Set<Reference>();
    this.uses = uses;
    const view = build();
    this.uses = outerUses;
    return remember(this.byContent, hint + literal(view), () => {
      const reference = new Reference(this.all.length, hint, [...uses], (name) =>
        render(Object.assign({ name }, view)),
      );
      this.all.push(reference);
      return reference;
    });
  }

  /** Notes that the declaration being built refers to another. */
  use(reference: Reference): Reference {
    this.uses.add(reference);
    return reference;
  }
}
