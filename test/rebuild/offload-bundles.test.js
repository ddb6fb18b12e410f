import { createHash } from "node:crypto";
import { deflateSync } from "node:zlib";
import test from "ava";
import { gfx90a, gfx900 } from "tdgen/amdgpu";
import { scratch, tdgen } from "../support/cli.js";

const number = (size, value) => Buffer.from(new BigUint64Array([BigInt(value)]).buffer, 0, size);
const disasm = (t, file, ...options) => tdgen(["disasm", "a.so", ...options], { cwd: scratch(t, { "a.so": file }) });

function bundle(codes) {
  const entries = Object.entries(codes).map(([target, code]) => [`hipv4-amdgcn-amd-amdhsa--${target}`, code]);
  let offset = entries.reduce((size, [id]) => size + 24 + id.length, 32);
  const table = entries.flatMap(([id, { length }]) => {
    offset += length;
    return [number(8, offset - length), number(8, length), number(8, id.length), Buffer.from(id)];
  });
  return Buffer.concat([
    Buffer.from("__CLANG_OFFLOAD_BUNDLE__"),
    number(8, entries.length),
    ...table,
    ...Object.values(codes),
  ]);
}

/** A frame of one block that is stored as it is. */
const zstd = (bytes) =>
  Buffer.concat([
    number(4, 0xfd2fb528),
    number(1, 0xa0),
    number(4, bytes.length),
    number(3, 8 * bytes.length + 1),
    bytes,
  ]);

function compressed(bytes, version, method) {
  const stream = [deflateSync, zstd][method](bytes);
  const wide = version === 3 ? 8 : 4;
  const total = version === 1 ? [] : [number(wide, 16 + 2 * wide + stream.length)];
  const hash = createHash("md5").update(bytes).digest().subarray(0, 8);
  return Buffer.concat([
    Buffer.from("CCOB"),
    number(2, version),
    number(2, method),
    ...total,
    number(wide, bytes.length),
    hash,
    stream,
  ]);
}

const first = bundle({ gfx900: gfx900.assembleObject("s_nop 1"), "gfx90a:xnack-": gfx90a.assembleObject("s_nop 2") });
const second = bundle({ "gfx90a:xnack+": gfx90a.assembleObject("s_nop 3") });
const library = (...bundles) =>
  gfx900.assembleObject(
    `.section .hip_fatbin,"a"\n${bundles.map((each) => `.p2align 12\n.byte ${[...each]}\n`).join("")}`,
  );
const nopsIn = ({ stdout }) => stdout.match(/(?<=s_nop )\d/g).join();

test("every version and method is read, one bundle after another", (t) => {
  const all = [1, 2, 3].flatMap((version) => [0, 1].map((method) => compressed(first, version, method)));
  const result = disasm(t, library(...all, second, first), "--mcpu", "gfx90a");
  t.is(nopsIn(result), "2,2,2,2,2,2,3,2");
  t.is(
    result.stderr,
    "tdgen: warning: a.so: 8 code objects are printed, and must be assembled apart: choose one with --bundle or a longer --mcpu\n",
  );
});

test("--mcpu and --bundle pick, and without --mcpu the code objects are listed", (t) => {
  const file = library(first, second);
  t.regex(
    disasm(t, file).stdout,
    /^bundle {2}--mcpu {9}bytes {2}entry\n1 {7}gfx900 .*\n1 {7}gfx90a:xnack- .*\n2 {7}gfx90a:xnack\+ .*\n$/,
  );
  t.is(nopsIn(disasm(t, file, "--mcpu", "gfx90a:xnack+")), "3");
  t.is(nopsIn(disasm(t, file, "--mcpu", "gfx90a", "--bundle", "1")), "2");
  t.is(nopsIn(disasm(t, first, "--mcpu", "gfx900", "--listing")), "1");
  t.like(disasm(t, first, "--mcpu", "gfx1030"), {
    status: 1,
    stderr: "tdgen: error: 'a.so' has no code for gfx1030, only for gfx900, gfx90a:xnack-\n",
  });
});

for (const [reason, file] of Object.entries({
  "it is cut short": first.subarray(0, 200),
  "its version is 4, and tdgen reads 1 to 3": Object.assign(compressed(first, 3, 0), { 4: 4 }),
  "its contents do not match its hash": Object.assign(compressed(first, 3, 1), { 500: 0xaa }),
  "it cannot be decompressed": compressed(first, 1, 0).subarray(0, 60),
  "it would take more than 2 GiB": Object.assign(compressed(first, 3, 1), { 21: 1 }),
})) {
  test(`a bundle is refused if ${reason}`, (t) => {
    t.like(disasm(t, file), {
      status: 1,
      stderr: `tdgen: error: a.so: truncated or corrupt offload bundle at byte 0: ${reason}\n`,
    });
  });
}
