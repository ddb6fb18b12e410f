// llvm-mc is the judge of what diff says about AMDGPU.

import test from "ava";
import { compareTables } from "tdgen";
import { llvmAssemble, llvmDisassemble } from "../amdgpu/support/llvm.js";
import { PROCESSORS } from "../amdgpu/support/processors.js";
import { sideOf, tablesOf } from "../diff/support.js";
import { toCode } from "../support/words.js";

const tableOf = tablesOf("targets/amdgpu/amdgpu.td");

for (const [index, after] of PROCESSORS.slice(1).entries()) {
  const before = PROCESSORS[index];
  test(`llvm-mc agrees with each example on ${before} and on ${after}`, (t) => {
    const { hazards } = compareTables(tableOf(before), tableOf(after), { only: ["s_*"] });
    for (const [side, processor] of Object.entries({ before, after })) {
      // An operand that is written in TypeScript has no text in a table.
      const examples = hazards.map((hazard) => sideOf(hazard, side)).filter(({ text }) => !text.includes("<"));
      const answers = llvmAssemble(
        processor,
        examples.map(({ text }) => text),
      );
      const refuted = examples.filter(({ bytes }, at) => answers[at]?.code !== toCode(bytes));
      // Its assembler refuses some text that its disassembler prints, such as s_waitcnt_vscnt s0 from GFX11.
      const printed =
        refuted.length > 0
          ? llvmDisassemble(
              processor,
              refuted.map(({ bytes }) => toCode(bytes)),
            )
          : [];
      t.deepEqual(
        printed,
        refuted.map(({ text }) => text),
      );
    }
  });
}
