// Bit-field diagrams as HTML, with the two sides of a comparison aligned bit for bit. diagram.css lays them out.

export interface DiagramLane {
  readonly title: string;
  /** Which colour marks its changes. */
  readonly side: "before" | "after";
  /** From bit 0 up. */
  readonly bits: readonly DiagramBit[];
}

/** Neighbours with the same role and name are drawn as one box. */
export interface DiagramBit {
  readonly role: "field" | "opcode" | "fixed" | "unused";
  readonly name: string;
  /** Left out where instructions differ in it. */
  readonly digit?: string;
  /** Whether the other side uses this bit for something else. It marks the whole box. */
  readonly isMoved?: boolean;
  /** Whether the other side has another digit here. */
  readonly isFlipped?: boolean;
}

const WORD = 32;
/** On a phone a box has room for about this many letters per bit. A longer name is turned on its side. */
const LETTERS_PER_BIT = 1.7;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** A row for each word, with its highest bit first. */
export function diagramHtml(lanes: readonly DiagramLane[]): string {
  const length = Math.max(0, ...lanes.map(({ bits }) => bits.length));
  return Array.from({ length: Math.ceil(length / WORD) }, (_, word) => {
    const top = Math.min(length, (word + 1) * WORD);
    const positions = Array.from({ length: top - word * WORD }, (_, index) => top - 1 - index);
    const ruler = positions.map((position) => `<small>${position} </small>`).join("");
    const rows = lanes.filter(({ bits }) => bits.length > word * WORD).map((lane) => laneHtml(lane, positions));
    return `<div class="word" style="--bits:${positions.length}"><div class="ruler">${ruler}</div>${rows.join("")}</div>\n`;
  }).join("");
}

function laneHtml(lane: DiagramLane, positions: readonly number[]): string {
  const { title, bits } = lane;
  const runs: number[][] = [];
  for (const position of positions) {
    const [bit, above] = [bits.at(position), bits.at(position + 1)];
    if (runs.length > 0 && bit?.role === above?.role && bit?.name === above?.name) runs[runs.length - 1].push(position);
    else runs.push([position]);
  }
  return `<div class="lane"><span class="side">${escaped(title)} </span>${runs.map((run) => boxHtml(lane, run)).join("")}</div>`;
}

function boxHtml({ side, bits }: DiagramLane, run: readonly number[]): string {
  if (run[0] >= bits.length) return `<span class="cell outside" style="--width:${run.length}"></span>`;
  const own = run.map((position) => bits[position]);
  const [{ role, name }] = own;
  const classes = [
    "cell",
    role,
    own.some(({ isMoved }) => isMoved) && side,
    name.length > run.length * LETTERS_PER_BIT && "narrow",
  ];
  const range = run.length === 1 ? `bit ${run[0]}` : `bits ${run[0]}-${run.at(-1)}`;
  const digits = own
    .map(({ digit, isFlipped }) => {
      const tag = isFlipped ? "mark" : "i";
      return digit === undefined ? "" : `<${tag}>${escaped(digit)}</${tag}>`;
    })
    .join("");
  return [
    `<span class="${classes.filter(Boolean).join(" ")}" style="--width:${run.length};--length:${name.length}"`,
    ` title="${escaped(name || role)}: ${range}">`,
    name && `<span class="name">${escaped(name)} </span>`,
    digits && `<span class="digits">${digits} </span>`,
    "</span>",
  ].join("");
}
