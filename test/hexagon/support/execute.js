// Runs compiled functions under QEMU, on 128-byte vectors, and counts what a compiler wrote.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { range } from "../../support/random.js";
import { inTemporaryFolder, tool } from "../../support/tools.js";
import { llvmTarget } from "./llvm.js";

const LENGTH = 128;
/** For each call, the output has v1:0, the scratch memory, and a vector that starts with r0. */
const [INPUTS, SCRATCH] = [6, 4];
const OUTPUT = (3 + SCRATCH) * LENGTH;

/**
 * Calls each function with `data` in v0 to v5, its address in r0, that of zeroed scratch memory in r1, and `scalar` in
 * r2. llvm-mc assembles the code.
 */
export function execute(assembly, names, data, { processor = "hexagonv66", scalar = 0 } = {}) {
  const driver = `
    .text
    .globl _start
_start:
    r16 = ##calls
    r17 = ##output
next:
    r18 = memw(r16++#4)
    p0 = cmp.eq(r18,#0)
    if (p0) jump done
    r0 = ##data
    r1 = add(r17,#${2 * LENGTH})
    r2 = ##${scalar}
    ${range(INPUTS, (index) => `v${index} = vmem(r0+#${index})`).join("\n")}
    callr r18
    vmem(r17+#0) = v0
    vmem(r17+#1) = v1
    memw(r17+#${OUTPUT - LENGTH}) = r0
    r17 = add(r17,#${OUTPUT})
    jump next
done:
    r0 = #1
    r1 = ##output
    r2 = ##${names.length * OUTPUT}
    r6 = #64
    trap0(#1)
    r0 = #0
    r6 = #93
    trap0(#1)
    .data
    .p2align 12
data:
    .byte ${data.join()}
calls:
    ${names.map((name) => `.word ${name}`).join("\n")}
    .word 0
    .bss
    .p2align 7
output:
    .space ${names.length * OUTPUT}
`;
  const output = inTemporaryFolder((folder) => {
    const run = (tool, ...args) => execFileSync(tool, args, { cwd: folder, maxBuffer: 2 ** 30, stdio: "pipe" });
    writeFileSync(join(folder, "code.s"), assembly + driver);
    run("llvm-mc-22", ...llvmTarget(processor), "--filetype=obj", "code.s", "-o", "code.o");
    run("ld.lld-22", "-static", "code.o", "-o", "code");
    return run("qemu-hexagon", "-cpu", "v67", "./code");
  });
  return names.map((_, index) => {
    const own = output.subarray(index * OUTPUT, (index + 1) * OUTPUT);
    return {
      vectors: own.subarray(0, 2 * LENGTH),
      memory: own.subarray(2 * LENGTH, -LENGTH),
      scalar: own.subarray(-LENGTH, 4 - LENGTH),
    };
  });
}

export function llc(ir, more = []) {
  const options = llvmTarget("hexagonv66").map((option) => option.replace("--triple", "--mtriple"));
  return tool("llc-22", [...options, "-O2", ...more], ir);
}

export function shuffleFunction(name, { laneSize, sourceVectors, mask }, length = LENGTH) {
  const type = (lanes) => `<${lanes} x i${8 * laneSize}>`;
  const [source, result] = [type((sourceVectors * length) / laneSize), type(mask.length)];
  const lanes = mask.map((lane) => `i32 ${lane < 0 ? "poison" : lane}`).join(", ");
  return `define ${result} @${name}(${source} %a, ${source} %b) nounwind {
  %r = shufflevector ${source} %a, ${source} %b, <${mask.length} x i32> <${lanes}>
  ret ${result} %r
}
`;
}

/** The cases whose code, in functions called f0 and up, is wrong. Two runs tell all 512 source bytes apart. */
export function wrongShuffles(assembly, cases, processor) {
  const names = cases.map((_, index) => `f${index}`);
  const runs = [(at) => at % 251, (at) => 255 - (at % 241)].map((byte) => {
    const data = Uint8Array.from({ length: INPUTS * LENGTH }, (_, at) => byte(at));
    return { data, results: execute(assembly, names, data, { processor }) };
  });
  const isRight = ({ mask, laneSize }, { vectors }, data) =>
    vectors.every((byte, at) => {
      const lane = mask[Math.floor(at / laneSize)] ?? -1;
      return lane < 0 || byte === data[lane * laneSize + (at % laneSize)];
    });
  return cases.filter((one, index) => !runs.every(({ data, results }) => isRight(one, results[index], data)));
}

/** For each function, in order. The return and nops are no instructions, and a packet with nothing else is none. */
export function countCode(assembly) {
  return assembly
    .split(/^\s*\.type\s+\S+,@function/m)
    .slice(1)
    .map((text) => {
      const sizes = Array.from(text.matchAll(/\{([^}]*)\}/g), ([, packet]) => {
        const lines = packet.replace(/\/\/.*/g, "").split(/[\n;]/);
        return lines.filter((line) => !/^\s*(nop|jumpr r31)?\s*$/.test(line)).length;
      });
      return { instructions: sizes.reduce((a, b) => a + b, 0), packets: sizes.filter(Boolean).length };
    });
}

export const MOST_INSTRUCTIONS = { "one source": 7, "two sources": 11, "a pair": 21, "two pairs": 49 };
