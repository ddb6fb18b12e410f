import { tool } from "../../support/tools.js";

/** With it, a program prints what `@check` returns. */
export const PRINTING_MAIN = `
@format = private constant [4 x i8] c"%x\\0A\\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %result = call i32 @check()
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
`;

/** What `@check` returns on this machine. */
export const checkByLli = (program) => Number(`0x${tool("lli-22", ["-O1"], program + PRINTING_MAIN)}`);
