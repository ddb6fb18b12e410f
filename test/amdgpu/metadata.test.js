// Metadata as compilers write it has a reader of its own. A YAML comment sends the same text to js-yaml instead.
import test from "ava";
import fc from "fast-check";
import { gfx900 } from "tdgen/amdgpu";
import { DiagnosticError } from "tdgen/runtime";

const argument = (index) => [
  `      - .offset:         ${8 * index}`,
  "        .size:           8",
  "        .type_name:      'float*'",
  "        .value_kind:     global_buffer",
];
const kernel = (name, count) => [
  `  - .args:${count === 0 ? "           []" : ""}`,
  ...Array.from({ length: count }, (_, index) => argument(index)).flat(),
  "    .group_segment_fixed_size: 65536",
  "    .kernarg_segment_align: 8",
  "    .kernarg_segment_size: 288",
  "    .language:       OpenCL C",
  "    .language_version:",
  "      - 2",
  "      - 0",
  "    .max_flat_workgroup_size: 256",
  `    .name:           ${name}`,
  "    .private_segment_fixed_size: 0",
  "    .sgpr_count:     16",
  "    .sgpr_spill_count: 0",
  `    .symbol:         ${name}.kd`,
  "    .uniform_work_group_size: 1",
  "    .uses_dynamic_stack: false",
  "    .vgpr_count:     7",
  "    .vgpr_spill_count: 0",
  "    .wavefront_size: 64",
];
const DOCUMENT = [
  "---",
  "amdhsa.kernels:",
  ...kernel("first", 0),
  ...kernel("second", 17),
  "amdhsa.target:   amdgcn-amd-amdhsa--gfx900",
  "amdhsa.version:",
  "- 1",
  "- 2",
  "...",
];

/** The object in hex, or the faults' messages. */
function outcome(lines, lineEnd = "\n") {
  try {
    const text = [".amdgpu_metadata", ...lines, ".end_amdgpu_metadata"].join(lineEnd);
    return Buffer.from(gfx900.assembleObject(text)).toString("hex");
  } catch (failure) {
    if (!(failure instanceof DiagnosticError)) throw failure;
    return failure.diagnostics.map(({ message }) => message);
  }
}

const byLibrary = (lines) => outcome(["# a comment", ...lines]);

test("both readers give one note", (t) => {
  t.is(typeof outcome(DOCUMENT), "string");
  t.is(outcome(DOCUMENT), byLibrary(DOCUMENT));
  t.is(outcome(DOCUMENT, "\r\n"), byLibrary(DOCUMENT));
});

test("both readers give one note for a list of more than 65,535 items", (t) => {
  const lines = [...DOCUMENT.slice(0, -1), "other:", ...Array.from({ length: 70_000 }, (_, at) => `  - ${at % 300}`)];
  t.true(outcome(lines) === byLibrary(lines));
});

test("both readers give the same note or the same faults after any small edit", (t) => {
  const values = ["", " []", " 1.5", " 0x10", " 'a b'", " true", " a: b", " -1", " ...", " '1'", " a  b", " x "];
  const edits = [
    () => [],
    (line) => [line, line],
    (line) => [line, ""],
    (line) => [line, "..."],
    (line) => [` ${line}`],
    (line) => [`  ${line}`],
    (line) => [line.slice(1)],
    (line) => [line.slice(2)],
    (line) => [line.replace("- ", "  ")],
    (line) => [line.replace(/ {2}(?=\S)/, "- ")],
    (line) => [line.replace(/: +/, ":")],
    (line) => [line.replace(/\.\w+:/, "1:")],
    ...values.map((value) => (line) => [line.replace(/(?<=:).*|(?<=- )\w+$/, value)]),
  ];
  const anEdit = fc.tuple(fc.nat(DOCUMENT.length - 1), fc.constantFrom(...edits));
  for (const some of fc.sample(fc.noBias(fc.array(anEdit, { minLength: 1, maxLength: 2 })), {
    seed: 1,
    numRuns: 600,
  })) {
    const lines = DOCUMENT.flatMap((line, index) => some.find(([at]) => at === index)?.[1](line) ?? [line]);
    t.deepEqual(outcome(lines), byLibrary(lines), lines.join("\n"));
  }
});
