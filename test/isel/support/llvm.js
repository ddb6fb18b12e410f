import { tool } from "../../support/tools.js";
import { constantText, definition, moduleOf } from "./random-ir.js";
import { functionsIn, THREADS } from "./run.js";

export const llc = (cpu, text, ...options) =>
  functionsIn(tool("llc-22", ["-O2", "-mtriple=amdgcn", `-mcpu=${cpu}`, ...options], text));

/** llc 22 makes invalid IR of a few valid functions, and stops. */
export function withoutLlcCrashes(cpu, functions) {
  try {
    llc(cpu, moduleOf(functions), "-stop-before=amdgpu-isel");
    return functions;
  } catch (failure) {
    const broken = /^in function (\w+)$/m.exec(failure.stderr)?.[1];
    if (broken === undefined) throw failure;
    const others = functions.filter(({ name }) => name !== broken);
    return withoutLlcCrashes(cpu, others);
  }
}

/** Throws if llvm-mc refuses the text. */
export const llvmAssemble = (cpu, text, ...options) =>
  tool("llvm-mc-22", ["-triple=amdgcn", `-mcpu=${cpu}`, "-filetype=null", ...options], text);

/** What lli computes for each function, in each thread. */
export function lli(functions, inputs) {
  const drivers = functions.map((each, index) => {
    const { name, parameters, result } = each;
    const calls = inputs[index].map((thread, at) => {
      const args = parameters.map(({ type }, which) => `${type.text} ${constantText(type, thread[which])}`);
      return `%r${at} = call ${result.text} @${name}(${args.join(", ")})
        %b${at} = bitcast ${result.text} %r${at} to i${result.size}
        %w${at} = ${result.size < 128 ? "zext" : "bitcast"} i${result.size} %b${at} to i128
        call void @show(i128 %w${at})`;
    });
    return `${definition(each, true)}define void @run${index}() {\n${calls.join("\n")}\nret void\n}`;
  });
  const program = `@format = constant [16 x i8] c"%016llx%016llx\\0A\\00"
    declare i32 @printf(ptr, ...)
    define void @show(i128 %x) {
      %s = lshr i128 %x, 64
      %h = trunc i128 %s to i64
      %l = trunc i128 %x to i64
      call i32 (ptr, ...) @printf(ptr @format, i64 %h, i64 %l)
      ret void
    }
    ${drivers.join("\n")}
    define i32 @main() {\n${functions.map((_, index) => `call void @run${index}()`).join("\n")}\nret i32 0\n}`;
  const values = tool("lli-22", ["-O0"], program)
    .trim()
    .split("\n")
    .map((line) => BigInt(`0x${line}`));
  return functions.map((_, index) => values.slice(index * THREADS, (index + 1) * THREADS));
}
