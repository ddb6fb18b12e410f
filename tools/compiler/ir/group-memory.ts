// Gives addresses to the variables in the memory that a group of threads shares. It starts at 0 for each launch, so two
// variables may overlap unless some function can reach both.

import { remember } from "../../../runtime/memo.ts";
import { roundUp } from "../../../runtime/round-up.ts";

/** Comments and strings; a word that starts a function; a global name, and what follows it; a call of a local name. */
const MENTIONS =
  /;[^\n\r]*|\/\*[\s\S]*?\*\/|(?<![\w.$%!-])(define|declare)\s|(@(?:"[^"]*"|[-\w.$]+))\s*([=(])?|"[^"]*"|(%[-\w.$]+\()/g;
/** Stands for whatever an indirect call may reach. */
const ANY_CALLEE = "";

interface GroupVariable {
  /** 0 for one whose size is chosen at the launch, which therefore comes last. */
  readonly size: number;
  readonly alignment: number;
  address: number;
}

export class GroupMemory {
  private readonly text: string;
  private readonly variables = new Map<string, GroupVariable>();
  /** Once the addresses are given: the variables that each function can reach. */
  private reached: Map<string, GroupVariable[]> | undefined = undefined;

  constructor(text: string) {
    this.text = text;
  }

  /** Names are spelt as in the input. False if it is too late. */
  add(global: string, size: number, alignment: number): boolean {
    this.variables.set(global, { size, alignment, address: -1 });
    return this.reached === undefined;
  }

  addressOf(global: string): number | undefined {
    const variable = this.variables.get(global);
    if (variable) this.layOut();
    return variable?.address;
  }

  /** How many bytes a function and its callees need. */
  sizeFor(global: string): number {
    return endOf((this.variables.size > 0 && this.layOut().get(global)) || []);
  }

  private layOut(): Map<string, GroupVariable[]> {
    if (this.reached) return this.reached;
    this.reached = new Map();
    const { functions, mentions } = readMentions(this.text);
    const sharers = new Map<GroupVariable, GroupVariable[][]>();
    for (const name of functions) {
      const names = new Set([name]);
      for (const each of names) for (const next of mentions.get(each) ?? []) names.add(next);
      const variables = [...names].flatMap((each) => this.variables.get(each) ?? []);
      this.reached.set(name, variables);
      for (const variable of variables) remember(sharers, variable, () => []).push(variables);
    }
    const order = [...this.variables.values()].sort(
      (a, b) => Number(!a.size) - Number(!b.size) || b.alignment - a.alignment,
    );
    for (const variable of order)
      variable.address = roundUp(endOf(sharers.get(variable)?.flat() ?? []), variable.alignment);
    return this.reached;
  }
}

function endOf(variables: readonly GroupVariable[]): number {
  return variables.reduce((end, { address, size }) => (address < 0 ? end : Math.max(end, address + size)), 0);
}

/** The global names that each function and variable mentions. */
function readMentions(text: string): { functions: string[]; mentions: Map<string, Set<string>> } {
  const functions: string[] = [];
  const mentions = new Map<string, Set<string>>();
  const of = (name: string): Set<string> => remember(mentions, name, () => new Set());
  let current = new Set<string>();
  let isHeading = false;
  for (const [, keyword, global, after, indirect] of text.matchAll(MENTIONS)) {
    if (keyword) isHeading = true;
    else if (indirect) current.add(ANY_CALLEE);
    else if (global && (isHeading || after === "=")) {
      if (isHeading) functions.push(global);
      isHeading = false;
      current = of(global);
    } else if (global) {
      current.add(global);
      if (after !== "(") of(ANY_CALLEE).add(global);
    }
  }
  const isFunction = new Set(functions);
  mentions.set(ANY_CALLEE, new Set([...of(ANY_CALLEE)].filter((name) => isFunction.has(name))));
  return { functions, mentions };
}
