// Every scalar opcode on every processor, in both wave sizes, against llvm-mc 22.
import { WAIVERS } from "../amdgpu/support/scalar-differences.js";
import * as sweeps from "../amdgpu/support/scalar-sweep.js";
import { testSweeps } from "../amdgpu/support/sweep-tests.js";

testSweeps(sweeps, WAIVERS);
