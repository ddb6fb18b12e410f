// The big jobs are over in seconds: inlining less gets optimised code sooner.
// V8 may be optimising on another thread when the flag changes. This budget can change then, but a change to its limit
// for one function, --max-inlined-bytecode-size, can abort the process.
const FLAG = "--max-inlined-bytecode-size-cumulative";
const TUNED = 80;
const USUAL = 920;

let isTuned = false;

export function tuneEngine(): void {
  if (isTuned) return;
  isTuned = true;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString(`${FLAG}=${TUNED}`);
  // Bytecode is saved at exit, and serves only a process with the flags that it was saved under.
  process.prependOnceListener("exit", () => setFlagsFromString(`${FLAG}=${USUAL}`));
}

/** Before version 12, V8 gives a large WebAssembly function a quick register allocator, whose code runs half as fast. */
export function tuneEngineForGuests(): void {
  if (Number.parseInt(process.versions.v8, 10) >= 12) return;
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--no-turbo-use-mid-tier-regalloc-for-huge-functions");
  process.prependOnceListener("exit", () => setFlagsFromString("--turbo-use-mid-tier-regalloc-for-huge-functions"));
}

/** Tuning costs 3 ms, which a short input does not win back. */
export function tuneEngineFor(inputSize: number): void {
  if (inputSize > 100_000) tuneEngine();
}
