// What the functions of all regions share: their locals, their values, and their calls to the host.

import type { Instruction } from "../../../runtime/codec/instruction.ts";
import { remember } from "../../../runtime/memo.ts";
import type { ScalarOperator } from "../../semantics/operator.ts";
import { OPERATORS } from "../../semantics/operators.ts";
import type { FileLayout } from "../../semantics/processor.ts";
import { I32, integerType, type ScalarType } from "../../semantics/scalar-types.ts";
import {
  getLocal,
  holderOf,
  i32,
  i64,
  loadBytes,
  masked,
  op,
  reheld,
  setLocal,
  storeBytes,
  type Wasm,
} from "../../semantics/wasm.ts";
import { CONTROL } from "../machine/arena.ts";
import { guestFault } from "../machine/faults.ts";

/** Code that leaves a value on the stack. */
export interface Computed {
  readonly type: ScalarType;
  readonly code: Wasm;
  /** Set if it is known when translating. The code then does nothing else. */
  readonly constant?: bigint;
  /** Set if the code only reads this local. */
  readonly local?: number;
}

export type HostCallback = (values: readonly bigint[], lane: number | undefined) => bigint | undefined;

/** Where a fault is reported. */
export interface CodeSite {
  readonly address: number;
  readonly instruction?: Instruction;
}

/** Gives the number by which translated code calls back. */
export type CallbackRegistry = (callback: HostCallback, argumentCount: number, site: CodeSite) => number;

/** A scalar register, while a local holds it. */
export interface RegisterCell {
  readonly file: FileLayout;
  readonly offset: number;
  readonly local: number;
  /** Its bit in a set of cells. */
  readonly bit: bigint;
}

/** The first two are the function's parameters. */
export const LOCAL = { pc: 0, depth: 1, fuel: 2, thread: 3 };
/** The imported functions. */
export const IMPORT = { host: 0, runUntil: 1 };

export function constantOf(type: ScalarType, value: bigint | number): Computed {
  const constant = BigInt(value) & type.mask;
  return { type, constant, code: holderOf(type).of(constant) };
}

export const word = (value: bigint | number): Computed => constantOf(I32, value);

export const inLocal = (type: ScalarType, local: number): Computed => ({ type, code: getLocal(local), local });

/** A value that some statements come before. */
export function preceded(statements: readonly Wasm[], value: Computed): Computed {
  return isEmpty(statements) ? value : { type: value.type, code: [statements, value.code] };
}

export const isEmpty = (code: Wasm): boolean => Array.isArray(code) && code.every(isEmpty);

/** With these, a second operand of zero changes nothing. */
export const KEEPS_FIRST = new Set(["add", "sub", "or", "xor", "shl", "srl", "sra"]);

export class FunctionBuilder {
  /** The kind of each local after the parameters. */
  readonly locals: number[] = [i32.kind, i32.kind];
  readonly cells = new Map<number, RegisterCell>();
  site: CodeSite = { address: 0 };
  /** The lane that is being run, for faults. */
  lane: Computed | undefined;
  private readonly register: CallbackRegistry;
  private readonly temporaries = new Map<number, { readonly locals: number[]; used: number }>();

  constructor(register: CallbackRegistry) {
    this.register = register;
  }

  cell(file: FileLayout, index: number): RegisterCell {
    return remember(this.cells, file.offset + index * file.stride, (offset) => ({
      file,
      offset,
      local: this.newLocal(holderOf(integerType(file.bits)).kind),
      bit: 1n << BigInt(this.cells.size),
    }));
  }

  /** A local that is the current packet's own. */
  temporary(kind: number): number {
    const pool = remember(this.temporaries, kind, () => ({ locals: [], used: 0 }));
    pool.locals[pool.used] ??= this.newLocal(kind);
    return pool.locals[pool.used++];
  }

  startPacket(): void {
    for (const pool of this.temporaries.values()) pool.used = 0;
    this.lane = undefined;
  }

  /** Adds the code that computes a value to `before`, and returns one that can be used any number of times. */
  hold(value: Computed, before: Wasm[]): Computed {
    if (value.constant !== undefined || value.local !== undefined) return value;
    const local = this.temporary(holderOf(value.type).kind);
    before.push(value.code, setLocal(local));
    return inLocal(value.type, local);
  }

  apply(name: string, to: ScalarType, ...operands: Computed[]): Computed {
    const operator = OPERATORS.get(name) as ScalarOperator;
    const [a, b = a, c = a] = operands;
    const types = { from: a.type, second: b.type, to };
    if (a.constant !== undefined && b.constant !== undefined && c.constant !== undefined) {
      const folded = operator.fold(types, a.constant, b.constant, c.constant);
      if (folded !== undefined) return constantOf(to, folded);
    }
    if (b.constant === 0n && a.type.bits === to.bits && (KEEPS_FIRST.has(name) || name === "extract"))
      return { ...a, type: to };
    // The engine makes this part of a branch.
    if (name === "xor" && to.bits === 1 && b.constant === 1n) return { type: to, code: [a.code, i32.eqz] };
    const folding = (...codes: Wasm[]): Wasm => {
      const values = codes.map((code, index) => ({ type: operands[index].type, code }));
      return this.callHost(values, ([x, y = 0n, z = 0n]) => operator.fold(types, x, y, z) ?? 0n, to);
    };
    const keep = (kind: number, values: readonly Wasm[], use: (...kept: Wasm[]) => Wasm): Wasm => {
      const locals = values.map(() => this.temporary(kind));
      return [values.map((code, index) => [code, setLocal(locals[index])]), use(...locals.map(getLocal))];
    };
    const code = operator.code?.(types, { keep, folding }, a.code, b.code, c.code);
    return { type: to, code: code ?? folding(...operands.map((each) => each.code)) };
  }

  /** The low bits of a value, or the value with zeros above it. */
  resize(value: Computed, to: ScalarType): Computed {
    return value.type.bits === to.bits ? { ...value, type: to } : this.apply("zext", to, value);
  }

  callHost(values: readonly Computed[], callback: HostCallback, result?: ScalarType): Wasm {
    // All are computed before any is stored, since computing one may call the host too.
    const code: Wasm[] = values.map(({ code, type }) => [i32.of(0), reheld(code, holderOf(type), i64)]);
    for (let index = values.length - 1; index >= 0; index--) code.push(storeBytes(8, CONTROL.arguments + 8 * index));
    code.push(i32.of(this.register(callback, values.length, this.site)), this.lane?.code ?? i32.of(-1));
    code.push(op.call, IMPORT.host);
    if (result) code.push(masked([i32.of(0), loadBytes(holderOf(result).bits / 8, CONTROL.arguments)], result));
    return code;
  }

  fault(message: (...values: bigint[]) => string, ...values: Computed[]): Wasm {
    return [this.callHost(values, (given) => guestFault(message(...given))), op.unreachable];
  }

  /** As `fault`, but with no call, which would slow the code around it. The callback gets the low word of `value`, and throws. */
  trap(value: Computed, callback: HostCallback): Wasm {
    const id = this.register(callback, 1, this.site);
    return [
      i32.of(0),
      value.code,
      storeBytes(4, CONTROL.arguments),
      i32.of(0),
      i32.of(id + 1),
      storeBytes(4, CONTROL.trap),
      op.unreachable,
    ];
  }

  private newLocal(kind: number): number {
    return this.locals.push(kind) + 1;
  }
}
