// Finds a function's blocks and the edges between them, before any instruction is read. The blocks can then be read in
// an order in which each value is defined before it is used.
import { fail, type Source } from "../../../runtime/diagnostics/index.ts";
import { classOf, WORD } from "../../../runtime/text/characters.ts";
import { BasicBlock, connect } from "../ssa/blocks.ts";

export interface BlockOutline {
  /** In the order of the input. Each starts after its label. */
  readonly blocks: readonly BasicBlock[];
  /** By `%name`. */
  readonly labels: ReadonlyMap<string, BasicBlock>;
  /** The offset of the closing brace, or of the end of the file. */
  readonly end: number;
}

const IS_NAME = classOf(`${WORD}-$.`);
/** Comments and strings, brackets, the colon after a label, and a label's use. */
const MARKS = /;[^\n\r]*|\/\*[\s\S]*?\*\/|"[^"]*"|[{}():]|label\s+(%(?:"[^"]*"|[-\w.$]+))/g;

/** `start` is the offset of the first token of the body. */
export function outlineFunction(source: Source, start: number, firstLabel: string): BlockOutline {
  const { text } = source;
  const blocks: BasicBlock[] = [];
  const labels = new Map<string, BasicBlock>();
  const uses: { from: BasicBlock; name: string; at: number }[] = [];
  const open = (name: string, at: number, after: number): void => {
    if (labels.has(name)) fail(`the label ${name} is defined twice`, { source, start: at, end: after - 1 });
    blocks.push(new BasicBlock(after));
    labels.set(name, blocks[blocks.length - 1]);
  };
  let end = text.length;
  let depth = 0;
  MARKS.lastIndex = start;
  for (let found = MARKS.exec(text); found; found = MARKS.exec(text)) {
    const after = MARKS.lastIndex;
    const mark = text[found.index];
    if (mark === "(" || mark === "{") depth++;
    else if ((mark === ")" || mark === "}") && --depth < 0) {
      end = found.index;
      break;
    } else if (mark === ":" && depth === 0) {
      const at = labelStart(text, found.index);
      if (blocks.length === 0 && at > start) open(firstLabel, start, start);
      open(`%${text.slice(at, found.index)}`, at, after);
    } else if (mark === "l" && !IS_NAME[text.charCodeAt(found.index - 1)] && !"%@".includes(text[found.index - 1])) {
      if (blocks.length === 0) open(firstLabel, start, start);
      uses.push({ from: blocks[blocks.length - 1], name: found[1], at: after - found[1].length });
    }
  }
  if (blocks.length === 0) open(firstLabel, start, start);
  for (const { from, name, at } of uses) {
    const span = { source, start: at, end: at + name.length };
    const to = labels.get(name) ?? fail(`there is no label ${name}`, span);
    if (to === blocks[0]) fail("nothing may branch to the first block", span);
    if (to.predecessors.at(-1)?.from !== from) connect(from, to);
  }
  return { blocks, labels, end };
}

function labelStart(text: string, colon: number): number {
  if (text[colon - 1] === '"') return text.lastIndexOf('"', colon - 2);
  let at = colon;
  while (IS_NAME[Math.min(text.charCodeAt(at - 1), 0x80)]) at--;
  return at;
}
