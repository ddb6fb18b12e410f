import { inspect } from "node:util";
import test from "ava";
import gfx1100 from "tdgen/amdgpu/gfx1100";

test("an error that nobody catches shows its message, and not the whole source", (t) => {
  const error = t.throws(() => gfx1100.assemble("s_nop 0 // elsewhere\ns_nop s0\n"));
  t.is(error.diagnostics.length, 1);
  t.regex(inspect(error, { depth: null }), /<input>:2:7: error/);
  t.notRegex(inspect(error, { depth: null }), /elsewhere/);
});

test("a suffix that an instruction lacks is not taken for a misspelling", (t) => {
  const { diagnostics } = t.throws(() => gfx1100.assemble("v_fma_f32_e32 v0, v1, v2, v3"));
  t.is(
    diagnostics[0].message,
    "gfx1100 has no instruction 'v_fma_f32_e32': it has 'v_fma_f32', but not with that suffix",
  );
});
