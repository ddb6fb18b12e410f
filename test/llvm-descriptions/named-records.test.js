// Operands that take their names from records. The bytes are worked out from Wren's layouts.
import test from "ava";
import { loadCodecs } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { assembleToHex, disassembleHex, faultsOf } from "../support/codec.js";
import { fixture } from "./support/wren.js";

const description = (feature) => `include "Wren.td"
include "prelude/llvm.td"
class Control<string name, int number, string needs = ""> {
  string Name = name;
  int Encoding = number;
  string Needs = needs;
  bit IsOld = false;
}
def : Control<"status", 1>;
def : Control<"carry", 2> { let IsOld = true; }
def : Control<"product", 2, "{ {Wren::${feature}} }">;
def control : Operand<i32> { let PrintMethod = "printControl"; }
def READ : Long<17, "read $rd, $imm", (outs GPR:$rd), (ins control:$imm)> {
  bits<12> imm;
  let Inst{19-12} = 0;
  let Inst{31-20} = imm;
}
def : InstAlias<"touch $c", (READ R0, control:$c)>;
def Controls : AsRecordNames<["printControl"], "Control"> {
  let FeaturesIn = "Needs";
  let Exclusions = [NameExclusion<"IsOld", "v2">];
}
def : Supplement<"Wren"> { let Meanings = [Controls]; }`;

const load = async (t, feature) =>
  loadCodecs(scratchFile(t, "root.td", description(feature)), { includeDirs: [fixture(".")] });

test("a name is only on the processors that have it", async (t) => {
  const { wren1, wren2 } = await load(t, "FeatureMul");
  const code = "23 01 10 00 23 01 20 00 23 00 20 00";
  for (const [codec, own, other] of [
    [wren1, "carry", "product"],
    [wren2, "product", "carry"],
  ]) {
    const text = `read r1, status\nread r1, ${own}\ntouch ${own}`;
    t.is(disassembleHex(codec, code), text);
    t.is(assembleToHex(codec, text), code);
    t.is(codec.parse(`read r1, ${own}`).record, "READ");
    t.is(faultsOf(() => codec.assemble(`read r1, ${other}`)).length, 1);
  }
});

test("a name that needs an unknown feature is refused", async (t) => {
  await t.throwsAsync(load(t, "FeatureDiv"), {
    message: /root\.td:\d+:\d+: error: 'FeatureDiv' is no SubtargetFeature/,
  });
});
