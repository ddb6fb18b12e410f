// Builds OpenCL for AMDGPU in two steps: clang makes IR that suits every processor, and llc makes an object from it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inTemporaryFolder, tool } from "./tools.js";

// libclc's own work-item functions are for another layout of the hidden arguments.
const WORK_ITEMS = `
#define AXIS(name, d, otherwise) ((size_t)((d) == 0 ? name##_x() : (d) == 1 ? name##_y() : (d) == 2 ? name##_z() : otherwise))
#define HIDDEN(type) ((constant type *)__builtin_amdgcn_implicitarg_ptr())
#define get_work_dim() ((uint)HIDDEN(ushort)[32])
#define get_global_offset(d) ((d) < 3 ? HIDDEN(ulong)[5 + (d)] : 0)
#define get_local_id(d) AXIS(__builtin_amdgcn_workitem_id, d, 0)
#define get_group_id(d) AXIS(__builtin_amdgcn_workgroup_id, d, 0)
#define get_local_size(d) AXIS(__builtin_amdgcn_workgroup_size, d, 1)
#define get_global_size(d) AXIS(__builtin_amdgcn_grid_size, d, 1)
#define get_global_id(d) (get_global_offset(d) + get_group_id(d) * get_local_size(d) + get_local_id(d))
#define get_num_groups(d) ((get_global_size(d) + get_local_size(d) - 1) / get_local_size(d))
`;

/** The text of optimised IR, with what it needs of libclc. */
export function openClToIr(source, options = []) {
  return inTemporaryFolder((folder) => {
    writeFileSync(join(folder, "items.h"), WORK_ITEMS);
    const target = ["--target=amdgcn-amd-amdhsa", "-nogpulib", "-include", join(folder, "items.h")];
    const library = ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", "/usr/lib/clc/amdgcn-amd-amdhsa.bc"];
    const language = ["-x", "cl", "-cl-std=CL1.2", "-O2", "-w", "-Wno-incompatible-pointer-types"];
    return tool(
      "clang-22",
      [...language, ...target, ...library, ...options, "-S", "-emit-llvm", "-", "-o", "-"],
      source,
    );
  });
}

/** The bytes of a linked code object. */
export function llcCodeObject(ir, cpu, options = []) {
  return inTemporaryFolder((folder) => {
    const target = ["-mtriple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`];
    tool("llc-22", ["-O2", ...target, ...options, "-filetype=obj", "-o", join(folder, "kernel.o")], ir);
    tool("ld.lld-22", ["-shared", join(folder, "kernel.o"), "-o", join(folder, "kernel.co")]);
    return readFileSync(join(folder, "kernel.co"));
  });
}
