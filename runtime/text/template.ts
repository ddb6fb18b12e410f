// An `AsmString`: text in which `$name` or `${name}` is an operand, and a backslash makes the next character plain.

export interface TemplatePart {
  /** The operand, if this is one. */
  readonly name: string | undefined;
  readonly text: string;
}

const PART = /\\(.)|\$(\w+)|\$\{(\w+)\}|[^\\$]+|./g;

export function templateParts(template: string): TemplatePart[] {
  const parts: TemplatePart[] = [];
  for (const match of template.matchAll(PART)) parts.push({ name: match[2] ?? match[3], text: match[1] ?? match[0] });
  return parts;
}

/** In the order of the text. */
export function operandNames(template: string): string[] {
  return templateParts(template).flatMap(({ name }) => name ?? []);
}

/** The text, with what `fill` gives for each operand. */
export function fillTemplate(template: string, fill: (name: string) => string): string {
  return template.replace(PART, (text, plain?: string, name?: string, braced?: string) => {
    const operand = name ?? braced;
    return operand === undefined ? (plain ?? text) : fill(operand);
  });
}
