// llvm-mc gives the same answers for each of these lines.
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";

const KERNEL = `.macro MAC to
  v_mac_f32 \\to, v1, v2
.endm
  s_load_dword s0, s[0:1], 0x10 glc
  global_load_dword v0, v[2:3], off glc slc
  MAC v3
  s_waitcnt COUNTS
  s_cbranch_scc0 done
done: s_endpgm
`;

function findings(cwd, ...args) {
  const { stdout } = tdgen(["diff", ...args, "--format", "json"], { cwd });
  return JSON.parse(stdout).findings.map(({ place, kind, message }) => `${place} ${kind}: ${message}`);
}

test("a source's changes are listed by line, and an object's by address", (t) => {
  const cwd = scratch(t, { "k.s": KERNEL });
  const symbol = ["--defsym", "COUNTS=0xc07f"];
  const [respelt, missing] = ["respell: glc → sc0, slc → nt", "missing: use v_fmac_f32, which rounds once"];
  t.deepEqual(findings(cwd, "gfx90a", "gfx942", "--code", "k.s", ...symbol), [
    `k.s:5 ${respelt}`,
    `k.s:2 (from k.s:6) ${missing}`,
  ]);
  t.is(
    findings(cwd, "gfx90a", "gfx1100", "--code", "k.s", ...symbol).at(-1),
    "k.s:7 differs: it is 's_waitcnt lgkmcnt(0)' on gfx90a, and 's_waitcnt 0xc07f' on gfx1100; write 's_waitcnt lgkmcnt(0)'",
  );
  tdgen(["asm", "--mcpu", "gfx90a", "--format", "elf", "k.s", "-o", "k.o", ...symbol], { cwd });
  t.deepEqual(findings(cwd, "gfx90a", "gfx942", "--code", "k.o"), [
    `0x8 in .text ${respelt}`,
    `0x10 in .text ${missing}`,
  ]);
});

test("the list has no cap, and sets the exit code", (t) => {
  const path = join(scratch(t, { "k.s": "v_mad_f32 v0, v1, v2, v3\n".repeat(200) }), "k.s");
  const { status, stdout } = tdgen(["diff", "gfx90a", "gfx942", "--code", path, "--exit-code"]);
  t.deepEqual([status, stdout.match(/use v_fma_f32, which rounds once/g).length], [1, 200]);
});
