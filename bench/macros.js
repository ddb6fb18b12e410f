// Text that is nearly all macros, written as hand-tuned kernels are, beside llvm-mc.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, tdgen, workFolder } from "./measure.js";

const folder = workFolder("macros");
const [source, ours, theirs] = ["macros.s", "ours.o", "llvm.o"].map((name) => join(folder, name));

writeFileSync(
  source,
  String.raw`
.set v_a, 8
.set v_b, 24
.set v_c, 64
.macro multiply_add c:req, a:req, b:req, first=0
  .if \first
    v_mul_f32 v[\c], v[\a], v[\b]
  .else
    v_fma_f32 v[\c], v[\a], v[\b], v[\c]
  .endif
.endm
.macro tile step
  row = 0
  .rept 8
    .irp column, 0, 1, 2, 3, 4, 5, 6, 7
      multiply_add v_c + 8 * row + \column, v_a + row, v_b + \column, first=(\step == 0)
    .endr
    row = row + 1
  .endr
  ds_read_b128 v[v_a:v_a+3], v0 offset:(\step & 63) * 16
  s_cbranch_scc1 .Lnext\@
  s_waitcnt lgkmcnt(0)
.Lnext\@:
.endm
step = 0
.rept 5000
  tile step
  step = step + 1
.endr
`,
);

compare(
  "asm, gfx900, 335,000 instructions from macros",
  tdgen("asm", "--mcpu", "gfx900", source, "--format", "elf", "-o", ours),
  ["llvm-mc-22", "-triple=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-filetype=obj", source, "-o", theirs],
  2,
);
