// The names of an instruction that stands in no file: the predefined ones, and the rest by their index.
import type { bytecode } from "tdgen/runtime";
import type { Facts } from "./routine.js";

export class UndeclaredNames implements bytecode.NameScope {
  readonly facts: Facts;
  private readonly numbered: bytecode.NameScope;

  constructor(facts: Facts, numbered: bytecode.NameScope) {
    this.facts = facts;
    this.numbered = numbered;
  }

  find(kind: string, name: string): bytecode.Named | string {
    const builtin = this.facts.predefined.find((each) => each.kind === kind && each.name === name);
    const found = builtin ? this.numbered.at(kind, builtin.index) : this.numbered.find(kind, name);
    return typeof found === "object" ? this.at(kind, this.indexOf(found)) : (found as string);
  }

  at(kind: string, index: number): bytecode.Named & { readonly index: number } {
    const builtin = this.facts.predefined.find((each) => each.kind === kind && each.index === index);
    return { kind, index, name: (builtin ?? (this.numbered.at(kind, index) as bytecode.Named)).name };
  }

  indexOf(named: bytecode.Named): number {
    return this.numbered.indexOf(named);
  }
}
