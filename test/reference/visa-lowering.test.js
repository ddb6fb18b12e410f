// Our G4 must be Intel's, character for character, apart from what `tagged` leaves out.
import test from "ava";
import { caseFor, PLATFORMS } from "../visa/support/cases.js";
import { ourG4, tagged } from "../visa/support/g4.js";
import { compiledKernels, intelG4 } from "../visa/support/intel.js";
import { randomKernel } from "../visa/support/random.js";

/** AVA is slow to show how long lists differ. */
function same(t, ours, theirs, what) {
  t.not(theirs.length, 0, what);
  const at = theirs.findIndex((line, index) => line !== ours[index]);
  if (at >= 0) t.deepEqual(ours.slice(at, at + 3), theirs.slice(at, at + 3), what);
  t.is(ours.length, theirs.length, what);
}

for (const platform of PLATFORMS) {
  for (const name of ["lowering.visaasm.in", "callable.visaasm"]) {
    test(`${platform}: ${name}`, (t) => {
      const text = caseFor(platform, name);
      same(t, tagged(ourG4(platform, text)[0]), tagged(intelG4(platform, text)[0]), name);
    });
  }

  test(`${platform}: a function's fret, which only a whole run dumps`, (t) => {
    const text = caseFor(platform, "function.visaasm");
    const [ours, theirs] = [ourG4(platform, text), intelG4(platform, text, { whole: true })];
    t.deepEqual(ours.map(tagged).sort(), theirs.map(tagged).sort());
  });

  test(`${platform}: the ALU and control flow of every kernel that ocloc dumps`, (t) => {
    for (const { name, text } of compiledKernels(platform)) {
      const [ours] = ourG4(platform, text, "--keep-unmatched");
      const unmatched = new Set(Array.from(ours.matchAll(/\$(\d+): unmatched/g), ([, source]) => source));
      const theirs = tagged(intelG4(platform, text)[0]).filter((line) => !unmatched.has(line.split("$").at(-1)));
      t.true(theirs.length > 10);
      same(t, tagged(ours), theirs, name);
    }
  });

  for (const seed of [1, 2]) {
    test(`${platform}: 4,000 random instructions from seed ${seed}`, (t) => {
      const text = randomKernel(platform, 4000, seed);
      same(t, tagged(ourG4(platform, text)[0]), tagged(intelG4(platform, text)[0]));
    });
  }
}
