// The effects of every AMDGPU instruction against LLVM's description. LLVM_SOURCE is LLVM 21's llvm/ folder.
import test from "ava";
import { evaluate } from "tdgen";
import { WAIVERS } from "../amdgpu/support/effects-differences.js";
import { sweep } from "../amdgpu/support/effects-sweep.js";
import { IN_BOTH_WAVES } from "../amdgpu/support/processors.js";
import { miscounted, unexplained } from "../amdgpu/support/waivers.js";
import { description } from "../llvm-descriptions/support/llvm.js";

const withSource = process.env.LLVM_SOURCE ? test : test.skip;

withSource("registers, memory and control flow are LLVM's, but for the known differences", async (t) => {
  const { file, includeDirs } = description("AMDGPU");
  const { records } = evaluate(file, { includeDirs, lazy: true });
  const sweeps = await Promise.all([...IN_BOTH_WAVES, "gfx950"].map((processor) => sweep(processor, records)));
  const differences = sweeps.flatMap((each) => each.differences);
  t.log(`${sweeps.reduce((sum, { compared }) => sum + compared, 0)} instructions, ${differences.length} differences`);
  t.deepEqual(unexplained(WAIVERS, differences), []);
  t.deepEqual(miscounted(WAIVERS, differences), []);
});
