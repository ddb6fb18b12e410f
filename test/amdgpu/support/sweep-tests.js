// The tests of a sweep from bytes and one from text. `--match "gfx900:*"` picks one processor's.
import test from "ava";
import { IN_BOTH_WAVES } from "./processors.js";
import { miscounted, once, unexplained } from "./waivers.js";

export function testSweeps(sweeps, waivers) {
  const [fromBytes, fromText] = [sweeps.fromBytes, sweeps.fromText].map(once);
  for (const processor of IN_BOTH_WAVES) {
    test.serial(`${processor}: bytes print as llvm-mc prints them, wherever its text gives them back`, async (t) => {
      t.deepEqual(unexplained(waivers, await fromBytes(processor)), []);
    });
    test.serial(`${processor}: text is accepted, refused and encoded as by llvm-mc`, async (t) => {
      t.deepEqual(unexplained(waivers, await fromText(processor)), []);
    });
  }
  test.serial("each known difference occurs exactly as often as its waiver says", async (t) => {
    const all = await Promise.all(IN_BOTH_WAVES.flatMap((processor) => [fromBytes(processor), fromText(processor)]));
    t.deepEqual(miscounted(waivers, all.flat()), []);
  });
}
