// Compiles kernels and runs them. Expected values are JavaScript's.
import test from "ava";
import { runKernel } from "tdgen/amdgpu/run";
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { range, xorshift } from "../support/random.js";
import { selectorOf, wordsOf } from "./support/check-kernels.js";
import { longKernel, writtenBy } from "./support/long-kernel.js";
import { CASES, faultOf } from "./support/operations.js";
import { codecOf } from "./support/ours.js";
import { ITEMS } from "./support/random-kernels.js";

async function load(cpu) {
  return { codec: await codecOf(cpu), selector: await selectorOf(cpu) };
}

const linesOf = (assembly) => assembly.match(/(?<=^\t)[a-z].*/gm);
const mnemonicsOf = (assembly) => linesOf(assembly).map((line) => line.split(" ")[0]);

const BYTES = 48;
/** By address space. */
const FIRST_POINTERS = {
  1: "getelementptr i8, ptr addrspace(1) %all, i32 0",
  3: "getelementptr i8, ptr addrspace(3) @shared, i32 0",
  5: `alloca [${BYTES} x i8], align 16, addrspace(5)`,
};

/** Loads and stores near each other, through two pointers into one buffer, and what they leave in it. */
function randomAccesses({ below, pick }, space) {
  const memory = Uint8Array.from(range(2 * BYTES), () => below(256));
  const wanted = [...memory];
  const loaded = [];
  let [isStore, pointer, offset] = [false, 0, 0];
  const lines = range(40, (at) => {
    if (below(4) === 0) [isStore, pointer, offset] = [below(2) === 0, below(2), 4 * below(4)];
    const size = pick([1, 2, 4, 4, 8]);
    offset = (Math.ceil(offset / size) * size) % (BYTES - 8);
    const start = 8 * pointer + offset;
    const address = `%at${at} = getelementptr i8, ptr addrspace(${space}) %p${pointer}, i32 ${offset}`;
    const place = `ptr addrspace(${space}) %at${at}, align ${Math.min(8, (offset | 8) & -(offset | 8))}`;
    const source = isStore && pick([undefined, ...loaded.filter(({ bytes }) => bytes.length === size)]);
    offset += size;
    if (!isStore) {
      loaded.push({ name: `%v${at}`, bytes: wanted.slice(start, start + size) });
      return `${address}\n%v${at} = load i${8 * size}, ${place}`;
    }
    wanted.splice(start, size, ...(source?.bytes ?? range(size, (byte) => (byte ? 0 : at))));
    return `${address}\nstore i${8 * size} ${source?.name ?? at}, ${place}`;
  });
  const [global, other] = ["ptr addrspace(1)", `ptr addrspace(${space})`];
  const [buffer, first] = [`${global} align 16 %all`, `${other} align 16 %p0`];
  const copy = (to, from) => (space === 1 ? "" : `call void @llvm.memcpy(${to}, ${from}, i32 ${BYTES}, i1 false)`);
  const ir = `@shared = internal addrspace(3) global [${BYTES} x i8] undef, align 16
define amdgpu_kernel void @k(${global} %all, i32 %eight) {
  %p0 = ${FIRST_POINTERS[space]}
  %p1 = getelementptr i8, ${other} %p0, i32 %eight
  ${[copy(first, buffer), ...lines, copy(buffer, first)].join("\n")}
  ret void
}`;
  return { ir, memory, wanted };
}

for (const [seed, cpu] of ["gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200"].entries()) {
  test(`operations on integers and floats give the right values on ${cpu}`, async (t) => {
    const { codec, selector } = await load(cpu);
    const random = xorshift(seed + 1);
    t.deepEqual(range(20, () => faultOf(codec, selector, random, random.pick(CASES))).filter(Boolean), []);
  });

  test(`joined accesses read and write what separate ones would on ${cpu}`, async (t) => {
    const { codec, selector } = await load(cpu);
    const random = xorshift(seed + 1);
    for (const space of [1, 1, 3, 5]) {
      const { ir, memory, wanted } = randomAccesses(random, space);
      const code = codec.assembleObject(selector.compile(ir, { verify: true }));
      const args = [memory, { value: Uint32Array.of(8) }];
      runKernel(new Emulator(codec, semantics), code, { kernel: "k", grid: [1], group: [1], args });
      t.deepEqual([...memory], wanted, ir);
    }
  });
}

for (const id of ["gfx900", "gfx1200"]) {
  test(`each work-item takes its own way through loops with many exits on ${id}`, async (t) => {
    const selector = await selectorOf(id);
    const code = selector.patterns.codec.assembleObject(selector.compile(longKernel(12), { verify: true }));
    t.deepEqual(
      [...(await wordsOf(id, code, "k0")).slice(0, ITEMS)],
      range(ITEMS, (item) => writtenBy(12, item)),
    );
  });
}

const copying = (flag) => `define amdgpu_kernel void @k(ptr addrspace(3) %from, ptr addrspace(1) %to) {
  %from1 = getelementptr i32, ptr addrspace(3) %from, i32 1
  %to1 = getelementptr i32, ptr addrspace(1) %to, i32 1
  %a = load ${flag} i32, ptr addrspace(3) %from, align 8
  store ${flag} i32 %a, ptr addrspace(1) %to
  %b = load ${flag} i32, ptr addrspace(3) %from1
  store ${flag} i32 %b, ptr addrspace(1) %to1
  ret void
}`;

test("neighbouring accesses are joined, unless they are volatile", async (t) => {
  const { selector } = await load("gfx900");
  const accesses = (flag) => mnemonicsOf(selector.compile(copying(flag))).filter((name) => /^(ds|global)_/.test(name));
  t.deepEqual(accesses(""), ["ds_read_b64", "global_store_dwordx2"]);
  t.deepEqual(accesses("volatile"), ["ds_read_b32", "global_store_dword", "ds_read_b32", "global_store_dword"]);
});

// These are llc's.
for (const [cpu, wanted] of Object.entries({
  gfx900: ["s_barrier", "buffer_wbinvl1_vol"],
  gfx942: ["s_barrier", "buffer_inv sc1"],
  gfx1100: ["s_barrier", "buffer_gl1_inv", "buffer_gl0_inv"],
  gfx1200: ["s_barrier_signal -1", "s_barrier_wait -1", "global_inv scope:SCOPE_DEV"],
})) {
  test(`a barrier and a fence keep their instructions on ${cpu}`, async (t) => {
    const { codec, selector } = await load(cpu);
    const assembly = selector.compile(`define amdgpu_kernel void @k() {
      call void @llvm.amdgcn.s.barrier()
      fence syncscope("agent") acquire
      ret void
    }`);
    const lines = linesOf(assembly.split("s_endpgm")[0]).filter((line) => !line.startsWith("s_wait"));
    t.deepEqual(codec.assemble(lines.join("\n")).bytes, codec.assemble(wanted.join("\n")).bytes);
  });
}
