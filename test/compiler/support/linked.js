// Links what two compilers have made of LLVM IR, and runs it in QEMU.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { programBuilder } from "../../emulator/support/programs.js";
import { tool } from "../../support/tools.js";

/** `flags` are clang's, and `qemu` is a command's words. Returns a function from modules to the program's output. */
export function moduleRunner(folder, flags, selector, [qemu, ...options]) {
  const { build } = programBuilder(folder, flags);
  const write = (name, contents) => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  return (ours, theirs) => {
    const object = selector.patterns.codec.assembleObject(selector.compile(ours, { verify: true }));
    // Clang would delete the calls that it can work out.
    const unoptimised = ["-O1", "-Xclang", "-disable-llvm-passes"];
    const program = build("program", [write("theirs.ll", theirs)], unoptimised, [write("ours.o", object)]);
    return tool(qemu, [...options, program]);
  };
}
