// A file's syntax tree as bytes, which are read several times as fast as its text is lexed and parsed.
// Nothing here lists the kinds of node: the bytes start with the shapes that they use.
import type { Source } from "../../runtime/diagnostics/index.ts";
import type { Statement } from "./ast.ts";

/** A value is a word that has one of these in its low bits. The parts of a node or a list follow it. */
const [NUMBER, STRING, NODE, LIST, CONSTANT, STREAM] = [0, 1, 2, 3, 4, 5];
const TAG_BITS = 3;
const TAG_MASK = (1 << TAG_BITS) - 1;
const CONSTANTS = [undefined, false, true];
/** Ends a stream of statements. */
const END = -1;
const NONE: readonly never[] = [];

type TreeNode = Readonly<Record<string, unknown>>;

/** The kind of a node, and its properties in order. */
interface NodeShape {
  readonly id: number;
  readonly kind: unknown;
  readonly keys: readonly string[];
}

interface Tables {
  readonly shapes: readonly NodeShape[];
  readonly strings: readonly string[];
}

export class TreePacker {
  private words = new Int32Array(1 << 12);
  /** The first word will hold this. */
  private count = 1;
  private openStreams = 1;
  private readonly strings = new Map<string, number>();
  private readonly shapes: NodeShape[] = [];
  private readonly shapesByKind = new Map<unknown, NodeShape[]>();

  /** Passes the statements on, and writes each as it goes by. */
  *copy(statements: Iterable<Statement>): Iterable<Statement> {
    for (const node of statements) {
      this.write(node);
      if (node.kind !== "let" || Array.isArray(node.body)) yield node;
      else {
        this.openStreams++;
        yield { ...node, body: this.copy(node.body) };
      }
    }
    this.openStreams--;
    this.push(END);
  }

  /** Nothing if a statement was left unread, as after a stack overflow. */
  bytes(): Uint8Array | undefined {
    if (this.openStreams > 0) return undefined;
    const tables: Tables = { shapes: this.shapes, strings: [...this.strings.keys()] };
    this.words[0] = this.count;
    return Buffer.concat([new Uint8Array(this.words.buffer, 0, 4 * this.count), Buffer.from(JSON.stringify(tables))]);
  }

  private write(value: unknown): void {
    if (typeof value === "number") this.push((value << TAG_BITS) | NUMBER);
    else if (typeof value === "string") this.push((this.indexOf(value) << TAG_BITS) | STRING);
    else if (typeof value !== "object") this.push((CONSTANTS.indexOf(value as boolean) << TAG_BITS) | CONSTANT);
    else if (Array.isArray(value)) {
      this.push((value.length << TAG_BITS) | LIST);
      for (let at = 0; at < value.length; at++) this.write(value[at]);
    } else this.writeNode(value as TreeNode);
  }

  private writeNode(node: TreeNode): void {
    const keys = Object.keys(node);
    // The unparsed body of a `let` has no keys. It comes last in its node, so `copy` writes its statements next.
    this.push(keys.length === 0 ? STREAM : (this.shapeOf(node.kind, keys).id << TAG_BITS) | NODE);
    for (const key in node) if (key !== "kind" && key !== "source") this.write(node[key]);
  }

  private shapeOf(kind: unknown, keys: readonly string[]): NodeShape {
    const known = this.shapesByKind.get(kind) ?? [];
    for (let at = 0; at < known.length; at++) if (areSame(known[at].keys, keys)) return known[at];
    const shape = { id: this.shapes.length, kind, keys };
    this.shapes.push(shape);
    this.shapesByKind.set(kind, [...known, shape]);
    return shape;
  }

  private indexOf(text: string): number {
    return this.strings.get(text) ?? this.strings.set(text, this.strings.size).size - 1;
  }

  private push(word: number): void {
    if (this.count === this.words.length) {
      const full = this.words;
      this.words = new Int32Array(4 * full.length);
      this.words.set(full);
    }
    this.words[this.count++] = word;
  }
}

function areSame(a: readonly string[], b: readonly string[]): boolean {
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return a.length === b.length;
}

type NodeMaker = (unpacker: TreeUnpacker) => TreeNode;
const makers = new Map<string, NodeMaker>();

/** An object literal for each shape is several times as fast as one loop that sets the properties of any. */
function makerOf({ kind, keys }: NodeShape): NodeMaker {
  const partCode = (key: string): string =>
    key === "kind" ? JSON.stringify(String(kind)) : key === "source" ? "unpacker.source" : "unpacker.read()";
  const code = `return { ${keys.map((key) => `${JSON.stringify(key)}: ${partCode(key)}`)} };`;
  const maker = makers.get(code) ?? (new Function("unpacker", code) as NodeMaker);
  makers.set(code, maker);
  return maker;
}

export class TreeUnpacker {
  readonly source: Source;
  private readonly words: Int32Array;
  private readonly strings: readonly string[];
  private readonly makers: readonly NodeMaker[];
  private position = 1;

  /** The bytes must start at a multiple of four. */
  constructor(bytes: Uint8Array, source: Source) {
    const { buffer, byteOffset } = bytes;
    this.source = source;
    this.words = new Int32Array(buffer, byteOffset, new Int32Array(buffer, byteOffset, 1)[0]);
    const { shapes, strings }: Tables = JSON.parse(new TextDecoder().decode(bytes.subarray(this.words.byteLength)));
    this.strings = strings;
    this.makers = shapes.map(makerOf);
  }

  /** Each must be used up before the next. */
  *statements(): Iterable<Statement> {
    while (this.words[this.position] !== END) yield this.read() as Statement;
    this.position++;
  }

  read(): unknown {
    const word = this.words[this.position++];
    const tag = word & TAG_MASK;
    const value = word >> TAG_BITS;
    if (tag === NUMBER) return value;
    if (tag === STRING) return this.strings[value];
    if (tag === NODE) return this.makers[value](this);
    if (tag === CONSTANT) return CONSTANTS[value];
    return tag === LIST ? this.list(value) : this.statements();
  }

  private list(length: number): readonly unknown[] {
    if (length === 0) return NONE;
    const items = new Array<unknown>(length);
    for (let at = 0; at < length; at++) items[at] = this.read();
    return items;
  }
}
