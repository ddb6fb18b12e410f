// Kernel descriptors and metadata. The expected bytes are llvm-mc 22's.
import { readFileSync } from "node:fs";
import test from "ava";
import { gfx90a, gfx802, gfx803, gfx900, gfx1030, gfx1030_wave64, gfx1200 } from "tdgen/amdgpu";
import { readElf } from "tdgen/runtime";
import { scratch, tdgen } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";

const SAMPLE = "test/amdgpu/programs/by-hand.s";
const NOTE = [
  "070000006f01000020000000414d444750550000840790ae616d646873612e6b65726e656c73918ba52e617267739185a92e69735f636f6e",
  "7374c3a52e6e616d65a16ea72e6f666673657410a52e73697a6508ab2e76616c75655f6b696e64ad676c6f62616c5f627566666572b92e67",
  "726f75705f7365676d656e745f66697865645f73697a65ce00010000b62e6b65726e6172675f7365676d656e745f616c69676e08b52e6b65",
  "726e6172675f7365676d656e745f73697a6518b82e6d61785f666c61745f776f726b67726f75705f73697a65cd0100a52e6e616d65a36164",
  "64bb2e707269766174655f7365676d656e745f66697865645f73697a6500ab2e736770725f636f756e7414a72e73796d626f6ca66164642e",
  "6b64ab2e766770725f636f756e743caf2e7761766566726f6e745f73697a6540ae616d646873612e76657273696f6e920102a66f74686572",
  "739cd0df08ca3fc00000cb7e37e43c8800759ccb7ff0000000000000a231320ca3613b62a3796573c3c0cfffffffffffffffff00",
].join("");
const source = readFileSync(SAMPLE, "utf8");
const object = gfx90a.assembleObject(source);

/** A section of a 64-bit little-endian object, in hex. */
function sectionOf(bytes, name) {
  const file = Buffer.from(bytes);
  const header = (index) => file.readUInt32LE(40) + 64 * index;
  const names = file.readUInt32LE(header(file.readUInt16LE(62)) + 24);
  const headers = Array.from({ length: file.readUInt16LE(60) }, (_, index) => header(index));
  const at = headers.find(
    (each) => file.indexOf(`${name}\0`, names + file.readUInt32LE(each)) === names + file.readUInt32LE(each),
  );
  const start = file.readUInt32LE(at + 24);
  return file.toString("hex", start, start + file.readUInt32LE(at + 32));
}

const kernel = (...lines) => ["k:", ".rodata", ".amdhsa_kernel k", ...lines, ".end_amdhsa_kernel"].join("\n");
const COUNTS = [".amdhsa_next_free_vgpr 17", ".amdhsa_next_free_sgpr 9"];
const faults = (codec, text) => faultsOf(() => codec.assembleObject(text, "a.s"));

test("a descriptor takes its values from expressions on later symbols", (t) => {
  const words = ["00000000", "00000000", "18000000", "00".repeat(32), "0a000000", "8700ac00", "84000000", "08000000"];
  t.is(sectionOf(object, ".rodata"), `${words.join("")}00000000`);
  t.regex(sectionOf(object, ".rela.rodata"), /^10(00){7}05000000.{8}10(00){7}$/);
});

test("the defaults and granules depend on the processor and the wave size", (t) => {
  for (const [codec, expected] of [
    [gfx803, "4400ac00 80000000 0000"],
    [gfx802, "c402ac00 80000000 0000"],
    [gfx1030, "0200ace0 80000000 0004"],
    [gfx1030_wave64, "0400ace0 80000000 0000"],
    [gfx1200, "02000ce0 80000000 0004"],
  ]) {
    t.is(sectionOf(codec.assembleObject(kernel(...COUNTS)), ".rodata").slice(96, 116), expected.replaceAll(" ", ""));
  }
});

test("the distance between two labels is a literal, even where it could be inline", (t) => {
  t.is(sectionOf(object, ".text"), "00ff0080f8ffffff01ff0182ffffffffff02007e00000000000081bf");
});

test("metadata becomes a MessagePack note", (t) => {
  t.is(sectionOf(object, ".note"), NOTE);
});

test("the command line writes the same object", (t) => {
  const path = `${scratch(t)}/a.o`;
  t.is(tdgen(["asm", "--mcpu", "gfx90a", "--format", "elf", SAMPLE, "-o", path]).stderr, "");
  t.deepEqual(new Uint8Array(readFileSync(path)), object);
});

test("a file as people save it gives the same object", (t) => {
  for (const lineEnd of [" \r\n\r\n", "\r"])
    t.deepEqual(gfx90a.assembleObject(`\ufeff${source.trimEnd().replaceAll("\n", lineEnd)}`), object);
});

test("the target's options set the header's flags", (t) => {
  const target = (name) => `.amdgcn_target "amdgcn-amd-amdhsa--${name}"`;
  t.is(readElf(gfx90a.assembleObject(target("gfx90a:sramecc+:xnack-"))).flags, 0xe3f);
  t.regex(faults(gfx803, target("gfx803:xnack+"))[0], /has ':xnack\+', which gfx803 does not take/);
});

for (const [codec, text, expected] of [
  [
    gfx900,
    kernel(...COUNTS, ".amdhsa_iee_mode 0"),
    "6:1: '.amdhsa_iee_mode' is not a setting of .amdhsa_kernel; did you mean '.amdhsa_ieee_mode'?",
  ],
  [
    gfx1200,
    kernel(...COUNTS, ".amdhsa_ieee_mode 0"),
    "6:1: '.amdhsa_ieee_mode' is not a setting of .amdhsa_kernel on gfx1200",
  ],
  [gfx900, kernel(...COUNTS, ".amdhsa_ieee_mode 2"), "6:19: .amdhsa_ieee_mode is 2, and must be 0 or 1"],
  [gfx900, kernel(...COUNTS, COUNTS[0]), "6:1: '.amdhsa_next_free_vgpr' is already set"],
  [gfx900, kernel(COUNTS[0]), "3:1: .amdhsa_kernel needs .amdhsa_next_free_sgpr"],
  [
    gfx900,
    `${kernel(".amdhsa_next_free_vgpr n", COUNTS[1])}\nn = 257`,
    "4:24: .amdhsa_next_free_vgpr is 257, and must be at most 256",
  ],
  [
    gfx900,
    kernel(".amdhsa_next_free_vgpr max(1, n)", COUNTS[1]),
    "4:24: 'max(1, n)' needs a value for 'n', which is not defined",
  ],
  [gfx900, kernel(".amdhsa_next_free_vgpr alignto(1)", COUNTS[1]), "4:24: 'alignto(1)' must have 2 arguments"],
  [
    gfx90a,
    kernel(...COUNTS, ".amdhsa_accum_offset 6"),
    "6:22: .amdhsa_accum_offset is 6, and must be a multiple of 4, 4 to 256",
  ],
  [
    gfx900,
    kernel(...COUNTS, ".amdhsa_user_sgpr_queue_ptr 1", ".amdhsa_user_sgpr_count 1"),
    "7:25: .amdhsa_user_sgpr_count is 1, and must be at least 2, to hold the user SGPRs that are enabled",
  ],
  [gfx900, `.amdhsa_kernel k\n${COUNTS.join("\n")}`, "1:1: '.amdhsa_kernel' has no .end_amdhsa_kernel after it"],
  [
    gfx90a,
    source.replace("global_buffer", "global_bufer"),
    "36:59: '.value_kind' cannot be 'global_bufer'; did you mean 'global_buffer'?",
  ],
  [
    gfx90a,
    source.replace(".sgpr_count", ".sgpr_cuont"),
    "42:5: '.sgpr_cuont' is not known; did you mean '.sgpr_count'?",
  ],
  [gfx90a, source.replace(/.*\.symbol.*/, ""), "33:5: an item of 'amdhsa.kernels' needs '.symbol'"],
  [gfx90a, source.replace(".name: add", ".name: 12"), "33:12: '.name' must be a string: write !str before it"],
  [gfx90a, source.replace("[1, 2]", "[1]"), "31:17: 'amdhsa.version' must have 2 items"],
  [gfx90a, source.replace("7:", "others: 1"), "46:1: 'others' is already set"],
]) {
  test(expected, (t) => t.deepEqual(faults(codec, text), [`a.s:${expected}`]));
}

test("YAML that is malformed, or would take much stack or memory, is refused", (t) => {
  const withValue = (value) => faults(gfx90a, source.replace("7:", `7: ${value}`))[0];
  t.regex(withValue("a: b"), /^a.s:46:5: this YAML cannot be read/);
  t.regex(withValue("[&a [1], *a]"), /an alias is not supported/);
  t.regex(withValue("[".repeat(20_000)), /nesting exceeded/);
});
