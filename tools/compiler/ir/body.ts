// Reads the blocks of a function: their phis, their instructions and their terminators.
import { fail, type Span } from "../../../runtime/diagnostics/index.ts";
import type { Node } from "../../../runtime/match/node.ts";
import { I1, UNTYPED, type ValueType, withLanes } from "../../../runtime/match/value-type.ts";
import { byLane } from "../graph/lanes.ts";
import { type BasicBlock, endInBranch, type FlowEdge, newParameter } from "../ssa/blocks.ts";
import { orderBlocks } from "../ssa/order.ts";
import { lowerSwitch, type SwitchExit } from "../ssa/switches.ts";
import { readFlags, readInstruction } from "./instructions.ts";
import type { BlockOutline } from "./outline.ts";
import type { FunctionScope } from "./reading.ts";
import { type IrType, leavesOf } from "./types.ts";

/** Its values are read last, as they may come from later blocks. */
interface Phi {
  readonly type: IrType;
  readonly span: Span;
  /** The offset of its first value. */
  readonly start: number;
}

const TERMINATORS = new Set(["ret", "br", "switch", "indirectbr", "unreachable"]);

export class BodyReader {
  private readonly reading: FunctionScope;
  private readonly outline: BlockOutline;
  private readonly phis = new Map<BasicBlock, Phi[]>();
  private readonly switches: SwitchExit[] = [];
  /** For a block that has had loops put in it, its last part. */
  private readonly tails = new Map<BasicBlock, BasicBlock>();
  private readonly deadEnds = new Set<BasicBlock>();

  constructor(reading: FunctionScope, outline: BlockOutline) {
    this.reading = reading;
    this.outline = outline;
  }

  read(): void {
    const { ssa, values } = this.reading;
    const written = ssa.blocks.slice();
    for (const block of written) this.readBlock(block);
    for (const [block, phis] of this.phis) this.readIncoming(block, phis);
    const added = this.switches.flatMap((exit) => {
      ssa.graph.start = exit.block.start;
      return lowerSwitch(ssa, { ...exit, isTotal: exit.isTotal || this.deadEnds.has(exit.otherwise.to) });
    });
    if (this.switches.length > 0 || this.tails.size > 0) ssa.blocks = orderBlocks(ssa.blocks.concat(added));
    values.tokens.moveTo(this.outline.end);
    values.tokens.expect("}");
  }

  private readBlock(block: BasicBlock): void {
    const { reading } = this;
    const { values, module } = reading;
    const { tokens, graph } = values;
    tokens.moveTo(block.start);
    graph.home = block;
    reading.hasLeft = false;
    if (tokens.at("unreachable")) this.deadEnds.add(block);
    for (graph.start = tokens.start; !TERMINATORS.has(tokens.text); graph.start = tokens.start) {
      const { start, text } = tokens;
      if (tokens.isBefore(":") || text === "}") tokens.expected("'br', 'ret' or another end of the block");
      if (text.startsWith("#dbg_")) {
        tokens.next();
        tokens.skip();
        continue;
      }
      if (text[0] === "%") {
        tokens.next();
        tokens.expect("=");
      }
      const value = tokens.at("phi") ? this.readPhi(block) : readInstruction(reading);
      if (text[0] === "%") values.define(text, value, start);
      module.readAttachments();
    }
    const tail = graph.home as BasicBlock;
    if (tail !== block) this.tails.set(block, tail);
    this.readTerminator(tail);
    module.readAttachments();
    while (tokens.accept("uselistorder")) {
      while (!tokens.accept(",")) tokens.skip();
      tokens.skip();
    }
    if (!tokens.at("}") && !tokens.isBefore(":")) tokens.expected("a label or '}'");
  }

  private readPhi(block: BasicBlock): Node | Node[] {
    const { values } = this.reading;
    const { tokens, graph } = values;
    const { span } = tokens;
    readFlags(values);
    const type = values.types.read();
    if (!this.phis.has(block)) this.phis.set(block, []);
    this.phis.get(block)?.push({ type, span, start: tokens.start });
    while (tokens.at("[")) {
      tokens.skip();
      tokens.accept(",");
    }
    const leaves = leavesOf(type, span).map(({ type: leaf }) =>
      this.keepsWhole(leaf)
        ? newParameter(graph, block, leaf)
        : byLane(graph, leaf, () => newParameter(graph, block, withLanes(leaf, 1))),
    );
    return type.value === UNTYPED ? leaves : leaves[0];
  }

  /** A vector that no bank is for has a parameter for each lane. */
  private keepsWhole(type: ValueType): boolean {
    return (
      type.lanes === 1 || this.reading.ssa.facts.patterns.table.banks.some(({ types }) => types.includes(type.name))
    );
  }

  private readIncoming(block: BasicBlock, phis: readonly Phi[]): void {
    const { values } = this.reading;
    const { tokens, graph } = values;
    const args = new Map(block.predecessors.map(({ from }) => [from, { nodes: [] as Node[], phis: 0 }]));
    for (const [index, { type, span, start }] of phis.entries()) {
      tokens.moveTo(start);
      graph.start = span.start;
      while (tokens.accept("[")) {
        const valueAt = tokens.start;
        while (!tokens.accept(",")) tokens.skip();
        const named = this.outline.labels.get(tokens.text) ?? tokens.fail(`there is no label ${tokens.text}`);
        const from = this.tails.get(named) ?? named;
        const given = args.get(from);
        if (given === undefined && named.index >= 0) tokens.fail(`${tokens.text} does not branch to this block`);
        const after = tokens.span.end;
        if (given?.phis === index) {
          tokens.moveTo(valueAt);
          graph.home = from;
          for (const leaf of values.leaves(type)) this.addArgument(given.nodes, leaf);
          given.phis++;
        }
        tokens.moveTo(after);
        tokens.expect("]");
        tokens.accept(",");
      }
      for (const given of args.values())
        if (given.phis === index) fail("this needs a value for each block that branches here", span);
    }
    for (const edge of block.predecessors) edge.args = args.get(edge.from)?.nodes as Node[];
  }

  private addArgument(args: Node[], value: Node): void {
    const { graph } = this.reading.values;
    const lane = withLanes(value.type, 1);
    if (this.keepsWhole(value.type)) args.push(value);
    else
      for (let offset = 0; offset < value.type.bits; offset += lane.bits) args.push(graph.extract(lane, value, offset));
  }

  private readTerminator(block: BasicBlock): void {
    const { values, signature, hasLeft } = this.reading;
    const { tokens, graph, types } = values;
    const kind = tokens.next();
    const { span } = tokens;
    if (kind === "ret") {
      const type = types.read();
      const { value, size } = signature.returned;
      if (type.value !== value || type.size !== size) fail("this is not the function's return type", span);
      const leaves = type.value === UNTYPED && !type.fields && !type.element ? [] : values.leaves(type);
      if (!hasLeft) block.returned = signature.entry.returning(leaves, span);
    } else if (kind === "switch") this.readSwitch(block);
    else if (kind === "indirectbr") this.readIndirectBranch(block);
    else if (kind === "br" && tokens.at("label")) this.readTarget(block);
    else if (kind === "br") {
      const condition = values.typed();
      if (condition.type !== I1) fail("expected a value of type i1", span);
      for (let count = 0; count < 2; count++) {
        tokens.expect(",");
        this.readTarget(block);
      }
      if (block.successors.length === 2) endInBranch(graph, block, condition);
    }
  }

  private readTarget(block: BasicBlock): FlowEdge {
    this.reading.values.tokens.expect("label");
    return this.readEdge(block);
  }

  private readEdge(block: BasicBlock): FlowEdge {
    const { tokens } = this.reading.values;
    const to = this.outline.labels.get(tokens.text) ?? tokens.expected("a label");
    tokens.next();
    const [edges, others] = [to.predecessors, block.successors];
    return (edges.length < others.length ? edges : others).find(
      (edge) => edge.from === block && edge.to === to,
    ) as FlowEdge;
  }

  private readSwitch(block: BasicBlock): void {
    const { values } = this.reading;
    const { tokens } = values;
    const value = values.typed();
    if (value.type.lanes > 1 || value.type.isFloat) this.reading.refuse("a switch needs an integer");
    tokens.expect(",");
    const otherwise = this.readTarget(block);
    const cases = new Map<bigint, FlowEdge>();
    tokens.expect("[");
    while (!tokens.accept("]")) {
      const { span } = tokens;
      const constant = values.typed();
      if (constant.op !== "imm" || constant.type !== value.type || cases.has(constant.value))
        fail(`expected a constant of type ${value.type.name} that no other case has`, span);
      tokens.expect(",");
      cases.set(constant.value, this.readTarget(block));
    }
    this.switches.push({ block, value, cases: [...cases], otherwise, isTotal: false });
  }

  private readIndirectBranch(block: BasicBlock): void {
    const { values, module, ssa } = this.reading;
    const { tokens } = values;
    const value = values.typed();
    if (value.type.lanes > 1 || value.type.isFloat) this.reading.refuse("an indirect branch needs a pointer");
    tokens.expect(",");
    tokens.expect("[");
    const cases = new Map<bigint, FlowEdge>();
    tokens.list("]", () => {
      tokens.expect("label");
      cases.set(module.blockAddresses.numberOf(ssa.facts.symbol.name, tokens.text), this.readEdge(block));
    });
    const [otherwise] = block.successors;
    if (otherwise) this.switches.push({ block, value, cases: [...cases], otherwise, isTotal: true });
  }
}
