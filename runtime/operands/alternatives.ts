// Among alternatives, the text around an operand matters: `-v1` is not `v1`. A tag in the meaning says which it is.
import { hasParts, type OperandMeaning, withoutTag, withTag } from "./meaning.ts";
import { type Context, meaningOf, type Operand, spellingOf } from "./operand.ts";

export class Alternatives {
  protected readonly alternatives: readonly Operand[];
  private readonly tags: readonly string[];

  /** `tags` has one for each alternative, which may be empty. */
  constructor(alternatives: readonly Operand[], tags: readonly string[]) {
    this.alternatives = alternatives;
    this.tags = tags;
  }

  spell(given: OperandMeaning, context: Context): string | undefined {
    let meaning = given;
    for (const tag of this.tags) if (hasParts(meaning) && meaning[tag] === false) meaning = withoutTag(meaning, tag);
    for (const [index, alternative] of this.alternatives.entries()) {
      const tag = this.tags[index];
      const inner = !tag ? meaning : hasParts(meaning) && meaning[tag] === true ? withoutTag(meaning, tag) : undefined;
      const text = inner === undefined ? undefined : spellingOf(alternative, inner, context);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  protected meaningAt(index: number, value: number, context: Context): OperandMeaning | undefined {
    const meaning = meaningOf(this.alternatives[index], value, context);
    return meaning !== undefined && this.tags[index] ? withTag(meaning, this.tags[index]) : meaning;
  }
}
