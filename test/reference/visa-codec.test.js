// Intel's reader must make the same G4 from our bytes as its parser does from the text.
import test from "ava";
import { caseFor, codecs, PLATFORMS, statements } from "../visa/support/cases.js";
import { compiledKernels, intelG4 } from "../visa/support/intel.js";

/** The reader adds a number to each label's name, so labels are compared by the order that they appear in. */
function comparable(dumps) {
  return dumps.flatMap((dump) => {
    const labels = new Map(Array.from(dump.matchAll(/^(\S+):/gm), ([, name], index) => [name, `label${index}`]));
    return dump.split("\n").map((line) => line.replace(/\w+/g, (word) => labels.get(word) ?? word));
  });
}

/** This release's parser reads `.divS` backwards, unlike its printer, its reader and later releases. */
function forIntelsParser(text) {
  const flipped = (_, start, divergent) => start + (divergent ? "" : ".divS");
  return text.replace(/\b(sample_(?!unorm)\w+(?:\.pixel_null_mask)?(?:\.cps)?)(\.divS)?(?=\.)/g, flipped);
}

function check(t, platform, name, text) {
  const { bytes } = codecs[platform].assemble(text, name);
  const printed = codecs[platform].disassemble(bytes);
  t.deepEqual(statements(printed), statements(text), name);
  t.deepEqual(codecs[platform].assemble(printed).bytes, bytes, name);
  t.deepEqual(comparable(intelG4(platform, bytes)), comparable(intelG4(platform, forIntelsParser(text))), name);
}

for (const platform of PLATFORMS) {
  test(`${platform}: every kernel that ocloc dumps`, (t) => {
    const kernels = compiledKernels(platform);
    t.true(kernels.length >= 6);
    for (const { name, text } of kernels) check(t, platform, name, text);
  });

  for (const name of ["lowering.visaasm.in", "callable.visaasm", "messages.visaasm.in"]) {
    test(`${platform}: ${name}`, (t) => check(t, platform, name, caseFor(platform, name)));
  }
}
