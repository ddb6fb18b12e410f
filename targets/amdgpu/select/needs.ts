// The registers and the stack that a kernel needs, with all that it calls.

import { type MachineFunction, typeNamed, type Unit, unitsRead, unitsWritten } from "tdgen/runtime/isel";
import type { KernelNeeds } from "./metadata.ts";

interface OwnNeeds extends KernelNeeds {
  /** Undefined stands for any that it calls by address. */
  readonly callees: readonly (string | undefined)[];
  /** What a callee from elsewhere may need. */
  readonly atWorst: KernelNeeds;
}

export class ModuleNeeds {
  private readonly own = new Map<string, OwnNeeds>();
  /** Undefined while a function's callees are visited. */
  private readonly totals = new Map<string, KernelNeeds | undefined>();

  add({ symbol, code, patterns, entryValues, frame, frameSize, convention }: MachineFunction): void {
    const { banks } = patterns.table;
    const counts = banks.map(() => 0);
    const count = (bank: number, register: number): void => {
      counts[bank] = Math.max(counts[bank], register + 1);
    };
    const countAll = (units: readonly Unit[]): void => {
      for (let at = 0; at < units.length; at++) count(units[at].bank, units[at].register);
    };
    for (let at = 0; at < code.length; at++) {
      countAll(unitsRead(code[at]));
      countAll(unitsWritten(code[at]));
    }
    for (const [{ bank, type }, first] of entryValues.registers)
      count(bank, first + typeNamed(type).bits / banks[bank].bits - 1);
    const [vector, scalar] = ["v", "s"].map((prefix) => banks.findIndex((bank) => bank.prefix === prefix));
    const usable = (bank: number): number =>
      1 +
      Math.max(
        ...[...convention.scratch, ...convention.preserved].flatMap((set) => (set.bank === bank ? set.registers : [])),
      );
    const needs = {
      vgprs: Math.max(1, counts[vector]),
      agprs: 0,
      sgprs: counts[scalar],
      stackBytes: frameSize,
      hasDynamicStack: false,
    };
    const atWorst = frame.makesCalls
      ? {
          vgprs: Math.min(usable(vector), frame.registerLimit),
          agprs: patterns.has("gfx90a") ? Math.min(usable(vector), frame.registerLimit) : 0,
          sgprs: usable(scalar),
          stackBytes: 0,
          hasDynamicStack: true,
        }
      : needs;
    // The linker may replace a weak function.
    const isFixed = symbol.binding !== "weak" || convention.isEntryPoint;
    if (isFixed) this.own.set(symbol.name, { ...needs, callees: [...frame.callees], atWorst });
  }

  /** Of a function that has been added. */
  of(name: string): KernelNeeds {
    const own = this.own.get(name) as OwnNeeds;
    // In a recursion, this function's other callees are not yet counted.
    if (this.totals.has(name)) return this.totals.get(name) ?? own.atWorst;
    this.totals.set(name, undefined);
    let { vgprs, agprs, sgprs, stackBytes, hasDynamicStack } = own;
    for (const callee of own.callees) {
      const needs = callee !== undefined && this.own.has(callee) ? this.of(callee) : own.atWorst;
      vgprs = Math.max(vgprs, needs.vgprs);
      agprs = Math.max(agprs, needs.agprs);
      sgprs = Math.max(sgprs, needs.sgprs);
      stackBytes = Math.max(stackBytes, own.stackBytes + needs.stackBytes);
      hasDynamicStack ||= needs.hasDynamicStack;
    }
    const total = { vgprs, agprs, sgprs, stackBytes, hasDynamicStack };
    this.totals.set(name, total);
    return total;
  }
}
