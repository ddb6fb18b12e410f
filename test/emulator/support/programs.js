// Builds C programs as static Linux executables, with runtime.c for their library.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { tool } from "../../support/tools.js";

const HEADERS = ["assert.h", "math.h", "stdio.h", "stdlib.h", "string.h"];
const here = (name) => join(import.meta.dirname, name);

export const HEXAGON_FLAGS = ["--target=hexagon-linux-musl", "-mv66", "-G0", "-fno-pic"];

/**
 * `target` is clang's flags. What is built goes in `folder`. With a `selector`, that compiles clang's IR in place of
 * LLVM's back end, and checks its allocations. The runtime is always LLVM's, so each calls the other.
 */
export function programBuilder(folder, target, selector) {
  const include = join(folder, "include");
  mkdirSync(include, { recursive: true });
  for (const name of HEADERS) writeFileSync(join(include, name), `#include "${here("runtime.h")}"\n`);
  const common = [...target, "-w", "-ffreestanding", "-nostdlibinc", "-ffunction-sections", `-I${include}`];
  const libraries = ["-idirafter", "/usr/include", "-I/usr/include/csmith"];

  function compile(source, flags) {
    const object = join(folder, `${basename(source)}.o`);
    tool("clang-22", [...common, ...libraries, ...flags, "-c", source, "-o", object]);
    return object;
  }
  const runtime = compile(here("runtime.c"), ["-O2"]);

  function select(source, flags, isWhole) {
    const path = join(folder, `${basename(source)}.ll`);
    tool("clang-22", [...common, ...libraries, ...flags, "-S", "-emit-llvm", source, "-o", path]);
    // All functions are in one section, so the linker cannot drop those that are not used.
    if (isWhole)
      tool("opt-22", ["-S", "-passes=internalize,globaldce", "-internalize-public-api-list=main", path, "-o", path]);
    const assembly = selector.compile(readFileSync(path, "utf8"), { path, verify: true });
    writeFileSync(`${path}.o`, selector.patterns.codec.assembleObject(assembly, `${path}.s`));
    return `${path}.o`;
  }

  function build(name, sources, flags = ["-O2"], others = []) {
    const objects = sources.map((source) =>
      (selector ? select : compile)(source, ["-fbuiltin", ...flags], sources.length === 1),
    );
    tool("ld.lld-22", ["-static", "--gc-sections", ...objects, ...others, runtime, "-o", join(folder, name)]);
    return join(folder, name);
  }

  return {
    build,
    /** One of the programs in this folder. */
    sample: (name, flags) => build(name, [here(`${name}.c`)], flags),
    /** A random program that prints a checksum. Some never end. */
    csmith(seed, flags) {
      const source = join(folder, `csmith${seed}.c`);
      // Csmith leaves a file in the folder that it runs in.
      tool("env", ["-C", folder, "csmith", "--seed", String(seed), "--output", source]);
      return build(`csmith${seed}`, [source], flags);
    },
  };
}
