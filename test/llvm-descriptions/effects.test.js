import test from "ava";
import { loadCodecs } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { fixture } from "./support/wren.js";

const DESCRIPTION = `include "Wren.td"
def FLAGS : Register<"flags">;
def JUMP : Three<20, "jump"> { bit isBranch = true; bit isBarrier = true; }
def BNE  : Three<21, "bne">  { bit isBranch = true; list<Register> Uses = [FLAGS]; }
def LINK : Three<22, "link"> { bit isCall = true; list<Register> Defs = [R14]; }
def RET  : Three<23, "ret">  { bit isReturn = true; bit isBarrier = true; }
def SWAP : Three<24, "swap"> { bit mayLoad = true; bit mayStore = true; }`;

test("effects come from operand lists, ties, implicit registers and flags", async (t) => {
  const root = scratchFile(t, "root.td", DESCRIPTION);
  const { wren2 } = await loadCodecs(root, { includeDirs: [fixture(".")], processors: ["wren2"] });
  const summary = (text) => {
    const { reads, writes, target, ...flags } = wren2.effects(wren2.parse(text));
    const names = (registers) => registers.map(({ file, index }) => file + index).join(" ");
    return [names(reads), names(writes), ...Object.keys(flags).filter((flag) => flags[flag])];
  };
  t.deepEqual(summary("addi r4, raw<simm12>(0x1)"), ["r4", "r4", "fallsThrough"]);
  t.deepEqual(summary("load r1, from(r2, 200)"), ["r2", "r1", "fallsThrough"]);
  t.deepEqual(summary("peek r1, [r15 + 4]"), ["r15", "r1", "fallsThrough"]);
  t.deepEqual(summary("jump r1, r2, r3"), ["r2 r3", "r1", "branches"]);
  t.deepEqual(summary("bne r1, r2, r3"), ["r2 r3 flags0", "r1", "branches", "isConditional", "fallsThrough"]);
  t.deepEqual(summary("link r1, r2, r3"), ["r2 r3", "r1 r14", "calls", "fallsThrough"]);
  t.deepEqual(summary("ret r1, r2, r3"), ["r2 r3", "r1", "returns"]);
  t.deepEqual(summary("swap r1, r2, r3"), ["r2 r3", "r1", "loads", "stores", "fallsThrough"]);
});
