/** The big jobs are over in seconds: inlining less gets optimised code sooner. Each has V8's usual value second. */
const FLAGS = {
  "max-inlined-bytecode-size": [80, 460],
  "max-inlined-bytecode-size-cumulative": [180, 920],
};

let isTuned = false;

export function tuneEngine(): void {
  if (isTuned) return;
  isTuned = true;
  setFlags(0);
  // Bytecode is saved at exit, and serves only a process with the flags that it was saved under.
  process.prependOnceListener("exit", () => setFlags(1));
}

/** Tuning costs 3 ms, which a short input does not win back. */
export function tuneEngineFor(inputSize: number): void {
  if (inputSize > 100_000) tuneEngine();
}

function setFlags(column: number): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const [name, values] of Object.entries(FLAGS)) setFlagsFromString(`--${name}=${values[column]}`);
}
