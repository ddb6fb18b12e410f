// Scalar loads beside llc's. Both are run on a memory whose every word is a hash of its address.
import test from "ava";
import selectors from "tdgen/amdgpu/isel";
import { llc, llvmAssemble } from "../isel/support/llvm.js";
import { functionsIn, lengthOf, run, THREADS } from "../isel/support/run.js";

const POINTER = "ptr addrspace(4)";
/** The address carries into its high half at most of the offsets. */
const [BUFFER, ADDRESS, INDEX] = [0x2d3c_4b5a_6978n, 0x7_ffff_ff00n, 0x8000_1000n];
const DESCRIPTOR = (0xffff_ffffn << 64n) | BUFFER;
const integer = (size) => ({ bits: size, size, lanes: 1 });

function wordsAt(address, dwords) {
  const word = (index) => BigInt.asUintN(32, ((address + BigInt(4 * index)) * 0x9e3779b97f4a7c15n) % 0xfffffffbn);
  return Array.from({ length: dwords }, (_, index) => word(index)).reduceRight((high, low) => (high << 32n) | low);
}
const memory = (_, { bits }, [address]) => wordsAt(address, bits / 32);

const cases = [1, 2, 3, 4, 8, 16].flatMap((dwords) => {
  const [type, suffix] = dwords === 1 ? ["i32", "i32"] : [`<${dwords} x i32>`, `v${dwords}i32`];
  const buffer = (offset) =>
    `%v = call ${type} @llvm.amdgcn.s.buffer.load.${suffix}(<4 x i32> %d, i32 ${offset}, i32 0)`;
  const load = (base, offset, align) =>
    `%q = getelementptr i8, ${POINTER} ${base}, i64 ${offset}\n%v = load ${type}, ${POINTER} %q, align ${align}`;
  const indexed = `%z = zext i32 %o to i64\n%r = getelementptr i8, ${POINTER} %p, i64 %z\n`;
  const offsets = [0, 960, 1024, 0xfffc0, 0x100000, 2 ** 32, -64];
  return [
    ...[4, 64].flatMap((align) => [
      ...offsets.map((offset) => [load("%p", offset, align), ADDRESS + BigInt(offset)]),
      ...[0, 64].map((offset) => [indexed + load("%r", offset, align), ADDRESS + INDEX + BigInt(offset)]),
    ]),
    ...[0, 1020, 1024, 0x100000].map((offset) => [buffer(offset), BUFFER + BigInt(offset)]),
    [buffer("%o"), BUFFER + INDEX],
    [`%s = add nuw i32 %o, 64\n${buffer("%s")}`, BUFFER + INDEX + 64n],
  ].map(([body, address]) => ({ type, dwords, body, address }));
});

const text = [...cases, { type: "i64", body: "%v = call i64 @llvm.readcyclecounter()" }]
  .map(({ type, body }, index) => {
    const parameters = `<4 x i32> inreg %d, ${POINTER} inreg %p, i32 inreg %o`;
    return `define amdgpu_ps ${type} @f${index}(${parameters}) {\n${body}\nret ${type} %v\n}\n`;
  })
  .join("");

for (const cpu of ["gfx600", "gfx700", "gfx801", "gfx900", "gfx1030", "gfx1100", "gfx1200"]) {
  test(`${cpu}: scalar loads read the words that llc's do, in no more instructions`, (t) => {
    const assembly = selectors[cpu].compile(text);
    llvmAssemble(cpu, assembly);
    const [ours, theirs] = [functionsIn(assembly), llc(cpu, text)];
    for (const [name, lines] of ours)
      t.true(lines.length <= lengthOf(theirs.get(name)), `${lines.join("; ")} against ${theirs.get(name).join("; ")}`);
    const parameters = [128, 64, 32].map((size) => ({ type: integer(size), inreg: true }));
    const inputs = Array(THREADS).fill([[DESCRIPTOR], [ADDRESS], [INDEX]]);
    cases.forEach(({ dwords, body, address }, index) => {
      const signature = { parameters, result: integer(32 * dwords), isShader: true };
      for (const lines of [ours, theirs].map((functions) => functions.get(`f${index}`))) {
        const [value] = run(selectors[cpu], signature, lines, inputs, memory);
        t.is(value, wordsAt(address, dwords), `${body}\n${lines.join("\n")}`);
      }
    });
  });
}
