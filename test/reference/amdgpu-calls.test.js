// Our functions call llc's and llc's call ours, and both give what the same C gives on the host.
import { readFileSync } from "node:fs";
import test from "ava";
import { irOf, linkKernels, llc, runOnHost, selectorOf, wrongKernels } from "../amdgpu/support/check-kernels.js";
import { missingWaits } from "../amdgpu/support/llvm-timing.js";
import { withHost } from "../amdgpu/support/random-kernels.js";

const seeds = [0, 1, 2];
const source = withHost(seeds, readFileSync(new URL("../amdgpu/compiled/calls.c", import.meta.url), "utf8"));
const wanted = runOnHost(source);
const sides = [0, 1].map((side) => irOf(source, `-DSIDE=${side}`));

for (const id of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200", "gfx1200_wave64"]) {
  test(`calls to and from llc's code give the host's values on ${id}`, async (t) => {
    const selector = await selectorOf(id);
    const ours = sides.map((ir) => selector.compile(ir, { verify: true }));
    const theirs = sides.map((ir) => llc(id, ir));
    t.deepEqual(await wrongKernels(id, linkKernels(id, ours[0], theirs[1]), { seeds, wanted }), [], "our kernels");
    t.deepEqual(await wrongKernels(id, linkKernels(id, theirs[0], ours[1]), { seeds, wanted }), [], "llc's kernels");
    for (const assembly of ours) t.deepEqual(missingWaits(id, assembly), []);
  });
}
