/** What `e_machine` is in the files that people most often have. */
const MACHINES: Readonly<Record<number, string>> = {
  3: "x86",
  8: "MIPS",
  20: "PowerPC",
  21: "64-bit PowerPC",
  22: "IBM Z",
  40: "Arm",
  43: "SPARC V9",
  62: "x86-64",
  164: "Hexagon",
  183: "AArch64",
  190: "NVIDIA CUDA",
  205: "Intel graphics",
  224: "AMDGPU",
  243: "RISC-V",
  247: "BPF",
  258: "LoongArch",
};

/** `Hexagon (machine 164)` */
export function machineName(machine: number): string {
  return machine in MACHINES ? `${MACHINES[machine]} (machine ${machine})` : `machine ${machine}`;
}
