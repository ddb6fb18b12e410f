// An error must blame the operand that is wrong, and not one that suits the form which was meant.
import { readFileSync } from "node:fs";
import test from "ava";
import { gfx90a, gfx900, gfx1100, gfx1200 } from "tdgen/amdgpu";
import { hexagonv68 } from "tdgen/hexagon";
import { faultsOf } from "../support/codec.js";

const codecs = { gfx90a, gfx900, gfx1100, gfx1200, hexagonv68 };

for (const line of readFileSync("test/runtime/mistakes.txt", "utf8").trim().split("\n").slice(1)) {
  const [processor, text, expected] = line.split(" | ");
  test(`${processor}: ${text}`, (t) => {
    t.deepEqual(
      faultsOf(() => codecs[processor].assemble(text, "a.s")),
      [`a.s:1:${expected}`],
    );
  });
}
