// Hides what the filter does not match. An item is found by its own text, by the words of the groups around it, and by
// the instructions that it touches.
import type { IndexedInstruction, SearchIndex } from "../search-index.ts";
import { all, byId } from "./elements.ts";

interface PageItem {
  readonly element: HTMLElement;
  readonly text: string;
}

type ItemTest = (item: PageItem) => boolean;

const OPERAND = /\$\{([^}]*)\}/g;
/** A register or a number, as it stands for an operand. */
const OPERAND_VALUE = "[-+]?[\\w:]+";
const MOST_UNFOLDED = 3;

let page: { readonly items: readonly PageItem[]; readonly index: SearchIndex } | undefined;
let applied = "";

const wordsAround = (element: HTMLElement | null): string =>
  element ? `${element.dataset.words ?? ""} ${wordsAround(element.parentElement)}` : "";
const escaped = (text: string): string => text.replace(/\W/g, "\\$&");
const withoutSpaces = (text: string): string => text.replace(/\s+/g, "");

export function applyFilter(given: string): void {
  const query = given.trim().toLowerCase();
  if (query === applied) return;
  applied = query;
  page ??= {
    items: all("[data-item]").map((element) => ({
      element,
      text: `${element.textContent} ${wordsAround(element)}`.toLowerCase(),
    })),
    index: JSON.parse((byId("index") as HTMLDataElement).value || '{"instructions":[],"sets":[]}'),
  };
  const { items, index } = page;
  const isFiltered = query !== "";
  const test = isFiltered ? testFor(query, items, index) : () => true;
  for (const item of items) item.element.hidden = !test(item);
  const isEmpty = (group: Element | null): boolean => isFiltered && !group?.querySelector("[data-item]:not([hidden])");
  for (const group of all("[data-group]")) group.hidden = isEmpty(group);
  for (const note of all(".nothing")) note.hidden = !isEmpty(note.parentElement);
  // Folded layouts open when few are left, as for one instruction.
  for (const details of all("details"))
    details.toggleAttribute(
      "open",
      isFiltered && details.querySelectorAll("figure:not([hidden])").length <= MOST_UNFOLDED,
    );
  document.documentElement.classList.toggle("filtered", isFiltered);
}

/** Tries the query as a line of assembly that is written as algebra, as terms, and last as a mnemonic with operands. */
function testFor(query: string, items: readonly PageItem[], index: SearchIndex): ItemTest {
  const line = withoutSpaces(query).replace(/^\{|\}$/g, "");
  const spelt = index.instructions.map(([, texts]) =>
    line.includes("=") || line.includes("(") ? texts.some((text) => isLineOf(text, line)) : false,
  );
  if (spelt.includes(true)) return touching(index, spelt);
  const terms = query.split(/\s+/);
  const tests = terms.map((term) => termTest(term, index));
  const matchesAll: ItemTest = (item) => tests.every((test) => test(item));
  const named = index.instructions.map(([names]) => names.includes(terms[0]));
  const hasOperands = query.includes(",") || !items.some(matchesAll);
  return named.includes(true) && hasOperands ? touching(index, named) : matchesAll;
}

function termTest(term: string, index: SearchIndex): ItemTest {
  const parts = term.split("*");
  const matches = (text: string): boolean => text.split(/\s+/).some((word) => hasInOrder(word, parts));
  const isFound = ([names, texts]: IndexedInstruction): boolean =>
    names.some(matches) || texts.some((text) => matches(text.replace(OPERAND, "$1").toLowerCase()));
  const touches = touching(index, index.instructions.map(isFound));
  return (item) => touches(item) || (item.text.includes(parts[0]) && matches(item.text));
}

function hasInOrder(word: string, parts: readonly string[]): boolean {
  let at = 0;
  for (const part of parts) {
    at = word.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return true;
}

/** `chosen` has an entry for each instruction. */
function touching({ sets }: SearchIndex, chosen: readonly boolean[]): ItemTest {
  const hits = sets.map((set) => set.some((place) => chosen[place]));
  return ({ element }) => hits[Number(element.dataset.touches)] === true;
}

function isLineOf(text: string, line: string): boolean {
  const pieces = withoutSpaces(text).split(OPERAND);
  const pattern = pieces.map((piece, at) => {
    if (at % 2 === 0) return escaped(piece);
    return pieces[at - 1].endsWith("#") ? `#?${OPERAND_VALUE}` : OPERAND_VALUE;
  });
  return new RegExp(`^${pattern.join("")}$`, "i").test(line);
}
