// Calls to the host that are prepared when an instruction is translated.
import { fail } from "../../../runtime/diagnostics/index.ts";
import { FLAG_COUNT } from "../../semantics/processor.ts";
import { getLocal, i32, loadBytes, onlyIf, type Wasm } from "../../semantics/wasm.ts";
import { type FunctionBuilder, LOCAL } from "./function-builder.ts";

/** With `flags`, it is called only while one of these of the thread's flags is set, and else costs next to nothing. */
export type HostCheck = (() => void) | { readonly flags: readonly number[]; check(): void };

export function checkCode(builder: FunctionBuilder, given: HostCheck): Wasm {
  if (typeof given === "function") return builder.callHost([], () => void given());
  if (given.flags.length === 0) return [];
  if (!given.flags.every((flag) => flag >= 0 && flag < FLAG_COUNT)) fail(`a thread has only ${FLAG_COUNT} flags`);
  const anySet = given.flags.map((flag) => [getLocal(LOCAL.thread), loadBytes(1, flag), i32.or]);
  return onlyIf(
    [i32.of(0), anySet],
    builder.callHost([], () => void given.check()),
  );
}
