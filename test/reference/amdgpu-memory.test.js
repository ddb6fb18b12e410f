// Every vector memory and export opcode on every processor, in both wave sizes, against llvm-mc 22.
import { WAIVERS } from "../amdgpu/support/memory-differences.js";
import * as sweeps from "../amdgpu/support/memory-sweep.js";
import { testSweeps } from "../amdgpu/support/sweep-tests.js";

testSweeps(sweeps, WAIVERS);
