// Finds the word of a row's text that names its operation.

/** A word that is no operand and no suffix, with its dotted parts, as in `cmp.eq`. */
const WORD = /(?<![\w$.:])[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*/g;
/** A leading `if (...)`, with parentheses up to two deep. */
const CONDITION = /^if\s*\((?:[^()]|\([^()]*\))*\)/i;
/** What a row is called that only copies a value. */
const TRANSFER = "assign";
const ACCUMULATIONS: Readonly<Record<string, string>> = { "+": "add", "-": "sub" };

/**
 * The first word of the last statement, after any condition. In an assignment that does not start with a word of its
 * own, it is the first call on the right, or else on the left, as in a store, or else a word that is the whole right.
 */
export function mnemonicOfRow(template: string): string {
  const statement =
    template
      .slice(template.lastIndexOf(";") + 1)
      .trim()
      .replace(CONDITION, "")
      .trim() || template;
  const words = [...statement.matchAll(WORD)];
  const equals = statement.replace(/\([^()]*\)/g, (inner) => " ".repeat(inner.length)).indexOf("=");
  if (equals < 0) return words[0]?.[0] ?? TRANSFER;
  const calls = words.filter((word) => statement[word.index + word[0].length] === "(");
  const leading = words.find((word) => word.index === 0 && /^\s+[\w$]/.test(statement.slice(word[0].length)));
  const bare = words.find((word) => statement.slice(equals + 1).trim() === word[0]);
  const word = leading ?? calls.find(({ index }) => index > equals) ?? calls[0] ?? bare;
  return word?.[0] ?? ACCUMULATIONS[statement[equals - 1]] ?? TRANSFER;
}

/** The text with another word for its operation. */
export function withMnemonic(template: string, from: string, to: string): string {
  return template.replace(WORD, (word) => (word === from ? to : word));
}
