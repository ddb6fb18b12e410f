import test from "ava";
import { check, loadCodecs } from "tdgen";
import gfx900 from "tdgen/amdgpu/gfx900";
import gfx942 from "tdgen/amdgpu/gfx942";
import { scratchFile } from "../support/cli.js";

function faultOf(codec, text) {
  try {
    codec.assemble(text);
  } catch (failure) {
    return failure.diagnostics[0].message;
  }
}

const TOY = `include "prelude.td"
def : Target { let WordSize = 1; }
def New : SubtargetFeature<"new">;
def : Processor<"one">;  def : Processor<"two">;  def : Processor<"three">;  def : Processor<"four", [New]>;
class Op<string name, int opcode> : Instruction<name>, Format<"F", 8> { let Inst<7-0> = opcode; }
def : Op<"mad", 0>, Requires<[Not<New>]>;
def : Op<"fma", 1>, Requires<[New]>;
def : Op<"mul", 2>;
def : Op<"add", 3>;
`;
const described = (t, successors) => scratchFile(t, "toy.td", TOY + successors);

test("an instruction that is gone is told with its successor and the processors that have it", (t) => {
  for (const name of ["v_mac_f32", "v_mac_f32_e32"]) {
    t.is(
      faultOf(gfx942, `${name} v0, v1, v2`),
      `gfx942 has no instruction '${name}': use v_fmac_f32, which rounds once; it is on gfx600 to gfx90a, gfx1010 to gfx1013`,
    );
  }
});

test("a later name leads to the processor's own", (t) => {
  t.is(faultOf(gfx900, "s_load_b32 s0"), "gfx900 has no instruction 's_load_b32': it calls that 's_load_dword'");
});

test("the first successor that the processor can follow is used", async (t) => {
  const { one, four } = await loadCodecs(
    described(t, 'def : Successor<"fma", ["fma"]>; def : Successor<"fma", ["mul", "add"], "rounds twice">;'),
  );
  t.is(faultOf(one, "fma"), "one has no instruction 'fma': use mul then add, which rounds twice; it is on four");
  t.is(faultOf(four, "mad"), "four has no instruction 'mad'; it is on one to three");
  t.is(faultOf(four, "mull"), "four has no instruction 'mull'; did you mean 'mul'?");
});

test("a successor must name instructions", (t) => {
  const faults = (text) => check(described(t, text)).map(({ message }) => message);
  t.deepEqual(faults('def : Successor<"mad", ["fmaa"]>;'), [
    "no processor has an instruction 'fmaa'; did you mean 'fma'?",
  ]);
  t.deepEqual(faults('def : Successor<"mad", []>;'), ["a successor needs at least one instruction"]);
});
