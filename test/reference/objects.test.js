// `asm --format elf` against llvm-mc, through what LLVM's tools make of both objects.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { gfx900, gfx1250 } from "tdgen/amdgpu";
import { scratchFile } from "../support/cli.js";
import { describeObject, linkShared } from "../support/objects.js";
import { tool } from "../support/tools.js";

/** The paths of our object and llvm-mc's. */
function bothObjects(t, codec, options, source) {
  const ours = scratchFile(t, "ours.o", codec.assembleObject(source));
  const theirs = join(dirname(ours), "llvm.o");
  tool("llvm-mc-22", [...options, "-filetype=obj", "-o", theirs], source);
  return [ours, theirs];
}

/** LLVM leaves -1 in an AMDGPU branch that the linker will overwrite. */
function comparable(file) {
  return JSON.parse(JSON.stringify(describeObject(file)).replace(/ffff(?=8[25]bf)/g, "0000"));
}

const amdgpu = (cpu) => ["-triple=amdgcn-amd-amdhsa", `-mcpu=${cpu}`];

test("a 64-bit object means what llvm-mc's does", (t) => {
  const [ours, theirs] = bothObjects(t, gfx900, amdgpu("gfx900"), readFileSync("test/runtime/objects/linked.s"));
  t.deepEqual(comparable(ours), comparable(theirs));
});

test("ld.lld links it to the same bytes", (t) => {
  const source = `.protected f\n.globl f\nf: s_add_nc_u64 s[0:1], s[0:1], d@rel64+4\ns_add_co_u32 s0, s0, d@rel32@lo+4
    s_branch far\n.section .text.far,"ax"\ns_nop 0\nfar: s_endpgm\n.data\n.long 1\nd: .quad f + 4`;
  const [ours, theirs] = bothObjects(t, gfx1250, amdgpu("gfx1250"), source).map((file) =>
    tool("llvm-objdump-22", ["-s", "-R", "-j.text", "-j.data", "-j.rela.dyn", linkShared(file)]).replace(file, ""),
  );
  t.regex(ours, /R_AMDGPU_RELATIVE64/);
  t.is(ours, theirs);
});

test("a 32-bit big-endian object means what llvm-mc's does", async (t) => {
  const [sparc] = Object.values(await loadCodecs("test/runtime/targets/sparc.td"));
  const source = `.file "a.c"\n.globl a\na: .word b + 4, 0x01020304, c
    .data\n.short 5\n.p2align 2\nb: .word c - b\n.size b, 4\n.comm d, 4, 8`;
  const [ours, theirs] = bothObjects(t, sparc, ["-triple=sparc"], source);
  t.deepEqual(comparable(ours), comparable(theirs));
});
