// What a packet does besides changing registers and memory: its jumps, and its calls to the host.

import type { Instruction } from "../../../runtime/codec/instruction.ts";
import { hex } from "../../../runtime/diagnostics/wording.ts";
import type { TypedTree } from "../../semantics/elaborate.ts";
import { I32, type ScalarType } from "../../semantics/scalar-types.ts";
import { i32, i64, onlyIf, setLocal, type Wasm } from "../../semantics/wasm.ts";
import { guestFault } from "../machine/faults.ts";
import { type Computed, type FunctionBuilder, type HostCallback, isEmpty } from "../wasm/function-builder.ts";
import { checkCode, type HostCheck } from "../wasm/host-checks.ts";
import type { PacketState } from "./packet-state.ts";

/** The world outside the guest. Any of these may call `guestFault`, or the emulator's `stop`. */
export interface EmulatorHost {
  /** The name is the description's for the call's number. */
  systemCall?(name: string, values: readonly bigint[]): bigint;
  /** What `ask` and `notify` call, by their string. A notice that none takes is dropped. */
  readonly requests?: Readonly<Record<string, HostCallback>>;
  /** Called every few million instructions. With `stop`, it can give another thread a turn. */
  tick?(): void;
  /** Called when an instruction is translated. What it returns is called each time before the instruction runs. */
  inspect?(instruction: Instruction): HostCheck | undefined;
  /** Called when a `notify` whose values are all known is translated. What it returns takes the place of the request. */
  prepare?(name: string, values: readonly bigint[], instruction: Instruction | undefined): HostCheck | undefined;
}

export interface ControlServices {
  readonly host: EmulatorHost;
  stop(reason: string): void;
  systemCallName(number: bigint): string | undefined;
}

export interface PendingJump {
  readonly member: number;
  readonly target: Computed;
  /** The local that a computed target was read from. */
  readonly source: number | undefined;
  /** The local that says whether it is taken. Without one, it always is. */
  readonly flag: number | undefined;
  /** If its target takes no computing: the code that takes it, and the part of that which copies the target. */
  readonly plain: { readonly taking: Wasm; readonly copy: Wasm } | undefined;
}

const HALTED = "halt";

export class PacketControl {
  /** Of those that are taken, the first counts. */
  readonly jumps: PendingJump[] = [];
  mayStop = false;
  /** Whether no instruction can follow it. */
  isLast = false;
  private readonly builder: FunctionBuilder;
  private readonly state: PacketState;
  private readonly services: ControlServices;

  constructor(builder: FunctionBuilder, state: PacketState, services: ControlServices) {
    this.builder = builder;
    this.state = state;
    this.services = services;
  }

  jump(given: Computed): Wasm {
    const { builder, state } = this;
    const code: Wasm[] = [];
    const address = builder.hold(given, code);
    if (address.type.bits > 32 && !(address.constant !== undefined && address.constant < 2 ** 32)) {
      const fault = builder.fault((at) => `there is no code at ${hex(at)}`, address);
      code.push(onlyIf([address.code, i64.of(2 ** 32), i64.geU], fault));
    }
    // It is copied, since the packet may also write the register that it is in.
    const narrow = builder.resize(address, I32);
    const copy: Wasm[] = [];
    const target = builder.hold({ ...narrow, local: undefined }, copy);
    const flag = state.nesting > 0 ? builder.temporary(i32.kind) : undefined;
    const taking = [code, copy, flag === undefined ? [] : [i32.of(1), setLocal(flag)]];
    const plain = isEmpty(code) ? { taking, copy } : undefined;
    this.jumps.push({ member: state.member, target, source: address.local, flag, plain });
    return taking;
  }

  /** If a condition guards only a plain jump, it is the jump's flag, and the engine then sees one branch and not two. */
  branch(condition: Computed, yes: Wasm, no: Wasm): Wasm | undefined {
    const { flag, plain } = this.jumps.at(-1) ?? {};
    if (flag === undefined || yes !== plain?.taking || !isEmpty(no) || this.state.nesting > 0) return undefined;
    return [condition.code, setLocal(flag), plain.copy];
  }

  callHost({ op, text }: TypedTree, values: readonly Computed[], result?: ScalarType): Wasm {
    const { builder, services } = this;
    const { host } = services;
    this.isLast ||= (op === "trap" || op === "halt") && this.state.nesting === 0;
    if (op === "trap") return builder.fault(() => text);
    const known = op === "notify" ? values.flatMap(({ constant }) => constant ?? []) : undefined;
    const prepared = known?.length === values.length && host.prepare?.(text, known, builder.site.instruction);
    if (prepared) return checkCode(builder, prepared);
    const request = host.requests && Object.hasOwn(host.requests, text) ? host.requests[text] : undefined;
    if (op === "notify" && request === undefined) return [];
    this.mayStop = true;
    if (op === "halt" || op === "pause") return builder.callHost([], () => void services.stop(text || HALTED));
    if (op !== "system_call")
      return builder.callHost(values, request ?? (() => guestFault(`nothing here provides '${text}'`)), result);
    return builder.callHost(
      values,
      ([number, ...rest]) => {
        const name = services.systemCallName(number) ?? guestFault(`the description has no system call ${number}`);
        return host.systemCall?.(name, rest) ?? guestFault(`nothing here provides the system call '${name}'`);
      },
      result,
    );
  }
}
