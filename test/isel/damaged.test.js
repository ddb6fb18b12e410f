import test from "ava";
import fc from "fast-check";
import { gfx900 } from "tdgen/amdgpu/isel";
import { faultsOf } from "../support/codec.js";
import { definition, randomFunctions } from "./support/random-ir.js";

const ODDITIES = ["", "\0", "é", '"', "<", "(", "i0", "i8388607", "<0 x i32>", "<4294967296 x i32>", "9".repeat(99)];

test("damaged IR gives code or a diagnostic", (t) => {
  const texts = randomFunctions(8, 20, { operations: 4 }).map((each) => definition(each).match(/[\w.]+|[^\w.]/g));
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...ODDITIES, ...texts[0])), { maxLength: 3 });
  const property = fc.property(fc.constantFrom(...texts), edits, (tokens, each) => {
    const changes = Object.fromEntries(each.map(([at, token]) => [at % tokens.length, token]));
    faultsOf(() => gfx900.compile(Object.assign([...tokens], changes).join("")));
  });
  t.notThrows(() => fc.assert(property, { seed: 8, numRuns: 1500 }));
});
