// Reads an instruction against templates. As in llvm-mc, a predicate may go without its brackets: `if !p0.new jump 0`.
import { type Input, type Operand, TextTree } from "tdgen/runtime";
import type { HexagonForm } from "./operation.js";

interface InstructionText {
  readonly template: string;
  readonly operands: readonly Operand[];
  readonly fault?: HexagonForm["fault"];
}

const BRACKETED = /^if \((!?(?:\$\d|[a-z]\d)(?:\.new)?)\)/;
const OPEN = "(".charCodeAt(0);

export class InstructionTree<T extends InstructionText> {
  /** A bit for each slot that the last text had an operand for. */
  given = 0;
  private readonly items: readonly T[];
  private readonly endsInstruction: (input: Input) => boolean;
  private readonly usual: TextTree<T>;
  private bare: TextTree<InstructionText & { readonly item: T }> | undefined = undefined;

  constructor(items: readonly T[], endsInstruction: (input: Input) => boolean) {
    this.items = items;
    this.endsInstruction = endsInstruction;
    this.usual = new TextTree(items, endsInstruction);
  }

  parse(input: Input, values: Int32Array): T | undefined {
    const start = input.at;
    const item = this.usual.parse(input, values);
    this.given = this.usual.given;
    return item ?? this.parseBare(input, start, values);
  }

  private parseBare(input: Input, start: number, values: Int32Array): T | undefined {
    input.at = start;
    const isBare = input.accept("if") && input.peek() !== OPEN;
    input.at = start;
    if (!isBare) return undefined;
    this.bare ??= new TextTree(
      this.items
        .filter(({ template }) => BRACKETED.test(template))
        .map((item) => {
          const { template, operands, fault } = item;
          return { template: template.replace(BRACKETED, "if $1"), operands, fault, item };
        }),
      this.endsInstruction,
    );
    const item = this.bare.parse(input, values)?.item;
    this.given = this.bare.given;
    return item;
  }
}
