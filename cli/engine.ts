/** The big jobs are over in seconds: optimise sooner, and collect less often. Each has V8's usual value second. */
const FLAGS = {
  "max-inlined-bytecode-size": [80, 460],
  "max-inlined-bytecode-size-cumulative": [180, 920],
  "semi-space-growth-factor": [16, 2],
  "heap-growing-percent": [700, 0],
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

/** With V8's usual 16 MB for new objects, a quarter of an evaluation goes on moving those that it keeps. */
const ROOM = "--max-semi-space-size=128";

/**
 * Runs the command again in a process with more room, which only a new one can be given. False in that process, which
 * ends when this one does.
 */
export function restartsWithRoom(): boolean {
  if (process.execArgv.includes(ROOM)) {
    process.on("disconnect", () => process.exit());
    process.channel?.unref();
    return false;
  }
  const [, script, ...args] = process.argv;
  const execArgv = [...process.execArgv, ROOM, ROOM.replace("max", "min")];
  const child = process.getBuiltinModule("node:child_process").fork(script, args, { execArgv });
  child.on("exit", (code) => process.exit(code ?? 1));
  return true;
}

/** After the last collection. The next job runs slower for one, so there is none until it is worth while. */
let liveBytes = 64 << 20;

/** For a process that goes on running, to call when nobody is waiting. A tuned heap would grow eightfold. */
export function collectGarbage(): void {
  const { getHeapStatistics, setFlagsFromString } = process.getBuiltinModule("node:v8");
  if (getHeapStatistics().used_heap_size < 4 * liveBytes) return;
  setFlagsFromString("--expose-gc");
  process.getBuiltinModule("node:vm").runInNewContext("gc()");
  setFlagsFromString("--no-expose-gc");
  liveBytes = getHeapStatistics().used_heap_size;
}

function setFlags(column: number): void {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  for (const [name, values] of Object.entries(FLAGS)) setFlagsFromString(`--${name}=${values[column]}`);
}
