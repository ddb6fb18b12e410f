// The right values are from llc 22 for 32-bit PowerPC, run by QEMU.
import test from "ava";
import { check, loadSelectors } from "tdgen";
import { scratchFile } from "../support/cli.js";
import { FLAGS, runnerFor } from "./support/flags.js";
import { randomProgram } from "./support/random-programs.js";

// PowerPC's rules for arguments, with six registers.
const CONVENTION = `
def Pairs : Passing<GPR, !range(3, 9), ["wide"]> { let Aligned = true; let AlignedFrom = 3; }
def : CallingConv<"coldcc", [Pairs, Passing<GPR, !range(3, 9)>], [Passing<GPR, [3, 4]>], [Passing<GPR, !range(3, 9)>]> {
  let Preserved = [Passing<GPR, !range(20, 31)>];
  let StackSlot = 4;
  let StackStart = 8;
}`;

const description = (settings = "") =>
  FLAGS.replace("def : Target;", "def : Target { let BigEndian = true; }").replace("let WordBits", `${settings} $&`) +
  CONVENTION;
const describe = (t, settings) => scratchFile(t, "big.td", description(settings));

async function runner(t, settings) {
  const run = await runnerFor(t, description(settings));
  return (text, assembly) => {
    const read = run(text, assembly);
    return (index) => Number(read(index));
  };
}

const checking = (variable, body) => `@x = global ${variable}\ndefine i32 @check() {\n${body}\nret i32 %r\n}`;
const WORD = "%r = load i32, ptr @x";
const BYTE = "%b = load volatile i8, ptr @x\n%r = zext i8 %b to i32";
const BYTES = "<4 x i8> <i8 1, i8 2, i8 3, i8 4>";
const BITS = "<8 x i1> <i1 1, i1 1, i1 0, i1 1, i1 0, i1 0, i1 0, i1 0>";
const VECTOR = "%v = load volatile <4 x i8>, ptr @x\n";

test("variables, vectors and bitcasts have their bytes in order", async (t) => {
  const run = await runner(t);
  for (const [variable, body, result] of [
    ["i24 66051", WORD, 0x01020300],
    [`i128 ${0x0102030405060708090a0b0c0d0e0f10n}`, WORD, 0x01020304],
    ["fp128 0xL0102030405060708090a0b0c0d0e0f10", WORD, 0x090a0b0c],
    [BYTES, WORD, 0x01020304],
    ["<2 x i64> <i64 1, i64 2>", "%r = load i32, ptr getelementptr (i8, ptr @x, i32 4)", 1],
    [BITS, BYTE, 0xd0],
    ["<3 x i1> <i1 1, i1 1, i1 0>", BYTE, 6],
    [BYTES, `${VECTOR}%r = bitcast <4 x i8> %v to i32`, 0x01020304],
    [
      BYTES,
      `${VECTOR}%h = bitcast <4 x i8> %v to <2 x i16>\n%e = extractelement <2 x i16> %h, i32 0\n%r = zext i16 %e to i32`,
      0x102,
    ],
    [BYTES, `${VECTOR}%c = icmp ult <4 x i8> %v, splat (i8 2)\nstore volatile <4 x i1> %c, ptr @x\n${BYTE}`, 8],
    [
      "i8 -48",
      "%v = load volatile <8 x i1>, ptr @x\n%e = extractelement <8 x i1> %v, i32 1\n%r = zext i1 %e to i32",
      1,
    ],
  ])
    t.is(run(checking(variable, body))(11), result, `${variable}\n${body}`);
});

for (const [name, settings] of [
  ["apart", ""],
  ["joined", "let SeparateSpaces = [0];"],
])
  test(`programs give llc's results, with neighbouring accesses ${name}`, async (t) => {
    const run = await runner(t, settings);
    const results = [2, 3, 4].map((seed) => run(randomProgram(seed, { library: false }))(11));
    t.deepEqual(results, [0x492dded0, 0x1cd8ba04, 0x534438a1]);
    const at = (offset) => `ptr getelementptr (i8, ptr @x, i32 ${offset})`;
    const stores = [0, 1, 2, 3].map((offset) => `store i8 ${offset + 1}, ${at(offset)}, align ${offset ? 1 : 4}\n`);
    t.is(run(checking("i32 0", `${stores.join("")}%r = load volatile i32, ptr @x`))(11), 0x01020304);
    const loads = `%a = load i16, ptr @x, align 4\n%b = load i16, ${at(2)}\n%d = sub i16 %b, %a\n%r = zext i16 %d to i32`;
    t.is(run(checking(`i32 ${0x01020304}`, loads))(11), 0x202);
  });

test("the high half of an argument or a result comes first, in the convention's registers and slots", async (t) => {
  const run = await runner(t);
  const pair = (high) => `i64 ${(high << 32n) | (high + 1n)}`;
  const read = run(
    `declare coldcc i64 @g(i32, i64, i64, i64)
     define i32 @check() {
       call coldcc i64 @g(i32 1, ${pair(2n)}, ${pair(4n)}, ${pair(6n)})
       ret i32 0
     }`,
    "g: lwz r11, 8(r1)\nlwz r12, 12(r1)\nhalt",
  );
  t.deepEqual([3, 5, 6, 7, 8, 11, 12].map(read), [1, 2, 3, 4, 5, 6, 7]);
  t.deepEqual([3, 4].map(run(`define coldcc i64 @check() {\nret ${pair(8n)}\n}`)), [8, 9]);
});

test("a value that does not fill its slot on the stack is found there", async (t) => {
  const run = await runner(t);
  const read = run(
    `define coldcc i32 @g(i64 %a, i64 %b, i64 %c, i48 %d) {
      %r = trunc i48 %d to i32
      ret i32 %r
    }
    define i32 @check() {
      %r = call coldcc i32 @g(i64 0, i64 0, i64 0, i48 ${0x010203040506})
      ret i32 %r
    }`.replace(/^ +/gm, ""),
  );
  t.is(read(11), 0x03040506);
});

// These values are llc's for SPARC, since it calls no library for them on PowerPC.
test("libatomic takes and gives a vector as the integer that has its bytes", async (t) => {
  const run = await runner(t);
  const store = (value, bytes) => {
    const body = `store atomic ${value}, ptr @x seq_cst, align ${bytes}\n%r = add i32 0, 0`;
    return run(checking("i64 0", body), `__atomic_store_${bytes}: halt`);
  };
  t.deepEqual([4, 5].map(store(BYTES, 4)), [0x01020304, 5]);
  t.deepEqual([4, 5, 6].map(store("<2 x i32> <i32 2, i32 3>", 8)), [2, 3, 5]);
  const load = `%v = load atomic <8 x i8>, ptr @x seq_cst, align 8
    %e = extractelement <8 x i8> %v, i32 1
    %r = zext i8 %e to i32
    ret i32 %r
    }
    define i64 @__atomic_load_8(ptr %at, i32 %order) {
    ret i64 ${0x0102030405060708n}`;
  t.is(run(`@x = global i64 0\ndefine i32 @check() {\n${load}\n}`)(11), 2);
});

test("the other byte order is refused, in a description and in a module", async (t) => {
  t.is(
    check(describe(t, 'let DataLayout = "e";'))[0].message,
    "'e' is not the Target's byte order, which its BigEndian gives",
  );
  const { flags } = await loadSelectors(describe(t));
  t.throws(() => flags.compile('target datalayout = "e"'), {
    message: /'e' does not agree with the data layout of flags/,
  });
});

test("parameters that arrive in memory are read as loads of them would be", async (t) => {
  const run = await runnerFor(
    t,
    `${description()}
    def parameters : SDNode<i32, []>;
    def At : EntryValue<parameters, GPR, 3> { let AlignmentLog2 = 4; }
    def rest : SDNode<i32, []>;
    def : CallingConv<"spir_kernel", [], [], [Passing<GPR, !range(3, 9)>]> {
      let EntryValues = [At];
      let InMemory = ArgumentMemory<parameters, 0, rest, 2>;
    }`,
  );
  for (const [body, result] of [
    ["%r = zext i8 %a to i32", 0x01],
    ["%r = zext i16 %b to i32", 0x0304],
    ["%e = extractelement <4 x i8> %c, i32 1\n%r = zext i8 %e to i32", 0x06],
    ["%r = trunc i64 %d to i32", 0x0d0e0f10],
  ]) {
    const text = `@x = global i128 ${0x0102030405060708090a0b0c0d0e0f10n}
@out = global i32 0
define spir_kernel void @k(i8 %a, i16 %b, <4 x i8> %c, i64 %d) {\n${body}\nstore i32 %r, ptr @out\nret void\n}`;
    const caller = `check: movhi r3, hi(x)\nori r3, r3, lo(x)\njal k
      movhi r3, hi(out)\nori r3, r3, lo(out)\nlwz r11, 0(r3)\nhalt`;
    t.is(Number(run(text, caller)(11)), result, body);
  }
});
