// The package's `tdgen/amdgpu/run`: launches a kernel from its descriptor and metadata, as HSA does.
import { fail } from "tdgen/runtime";
import type { Emulator, GuestThread } from "tdgen/runtime/emulator";
import { loadKernel } from "./code-object.ts";
import { KernelDispatch, type KernelLaunch } from "./dispatch.ts";
import { GroupRunner } from "./waves.ts";

export type { KernelArgument, KernelLaunch } from "./dispatch.ts";

/** Runs the groups one after another, on a new emulator. Buffers change only if there is no fault. */
export function runKernel(emulator: Emulator, codeObject: Uint8Array, launch: KernelLaunch): void {
  const turns = turnsOf(emulator, codeObject, launch);
  for (let turn = turns.next(); !turn.done; ) turn = turns.next(emulator.run(turn.value));
}

/** As `runKernel`, but it yields the running wave before each of its instructions. */
export function* stepKernel(
  emulator: Emulator,
  codeObject: Uint8Array,
  launch: KernelLaunch,
): Generator<GuestThread, void> {
  const turns = turnsOf(emulator, codeObject, launch);
  for (let turn = turns.next(); !turn.done; ) {
    yield turn.value;
    const reason = emulator.step(turn.value);
    if (reason !== undefined) turn = turns.next(reason);
  }
}

/** Yields each wave that is to run, and is then told why it has stopped. */
function* turnsOf(
  emulator: Emulator,
  codeObject: Uint8Array,
  launch: KernelLaunch,
): Generator<GuestThread, void, string> {
  if (emulator.memory().areas.length > 0) fail("each launch needs a new emulator");
  const kernel = loadKernel(emulator, codeObject, launch.path ?? "<input>", launch.kernel);
  let facts: number[] = [];
  emulator.host = {
    requests: {
      conventions(values) {
        facts = values.map(Number);
        return undefined;
      },
    },
  };
  emulator.start(emulator.newThread(kernel.entry), 0);
  if (facts.length === 0) fail("the description does not say how kernels are launched");
  const [packs, ttmps, vgprGranule, ...apertures] = facts;
  const dispatch = new KernelDispatch(emulator, kernel, launch, apertures);
  const conventions = { packsItemIds: packs !== 0, hasGroupIdsInTtmps: ttmps !== 0, vgprGranule };
  const runner = new GroupRunner(emulator, kernel, dispatch, conventions);
  const counts = dispatch.grid.map((size, at) => Math.ceil(size / dispatch.group[at]));
  for (let z = 0; z < counts[2]; z++)
    for (let y = 0; y < counts[1]; y++) for (let x = 0; x < counts[0]; x++) yield* runner.turns([x, y, z]);
  dispatch.copyBack();
}
