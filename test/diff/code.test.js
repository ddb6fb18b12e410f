// llvm-mc gives the same answers for each of these lines.
import test from "ava";
import { scratch, scratchFile, tdgen } from "../support/cli.js";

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
  const path = scratchFile(t, "k.s", "v_mad_f32 v0, v1, v2, v3\n".repeat(200));
  const { status, stdout } = tdgen(["diff", "gfx90a", "gfx942", "--code", path, "--exit-code"]);
  t.deepEqual([status, stdout.match(/use v_fma_f32, which rounds once/g).length], [1, 200]);
});

// A file has its kernels before its functions, whatever the text's order.
test("a byte code's findings have their lines, however its text is saved and ordered", (t) => {
  const body = [".decl A v_type=G type=ud num_elts=64 align=GRF", "dpas.s8.u8.8.1 (M1, 8) A.0 %null.0 A.0 A(1,0)"];
  const lines = ['.global_function "f"', ...body, "fret (M1, 1)", '.kernel "k"', ...body, "ret (M1, 1)"];
  const cwd = scratch(t, { "k.s": lines.join("\n"), "saved.s": `\ufeff${lines.join("\r\n")}\r\n` });
  for (const file of ["k.s", "saved.s"]) {
    const expected = [3, 7].map((line) => `${file}:${line} missing: tgllp has no dpas`);
    t.deepEqual(findings(cwd, "dg2", "tgllp", "--code", file), expected);
  }
});
