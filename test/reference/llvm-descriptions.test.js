// Codecs from LLVM's own descriptions, beside the llvm-mc that was built from them.
import test from "ava";
import { check, loadCodecs } from "tdgen";
import { libclcObject } from "../amdgpu/support/libclc.js";
import {
  compiledCorpus,
  description,
  differencesFromEmitter,
  disassembleEach,
  instructionsIn,
  MISSING,
  pathOfTool,
} from "../llvm-descriptions/support/llvm.js";
import { disagreements, randomInstances } from "../llvm-descriptions/support/samples.js";
import { tdgen } from "../support/cli.js";
import { range } from "../support/random.js";

const withLlvm = (title, run) => (MISSING ? test.skip(`${title} (${MISSING})`, run) : test.serial(title, run));

// `marker` is an instruction that no sample holds. `explained` matches the disagreements that C++ accounts for.
const TARGETS = {
  RISCV: {
    processors: ["generic-rv64"],
    mattr: "+m,+a,+f,+d,+c,+v,+zba,+zbb,+zbs,+zicsr",
    flags: ["-triple=riscv64", "--print-imm-hex"],
    marker: "93ff5f4d",
    compiled: () => compiledCorpus("riscv64-linux-gnu", "rv64gcv_zba_zbb_zbs"),
    hasLlvmText: true,
  },
  AArch64: {
    processors: ["neoverse-v2"],
    flags: ["-triple=aarch64"],
    marker: "a1ff17d4",
    compiled: () => compiledCorpus("aarch64-linux-gnu", "armv9-a"),
    // Their C++ decoders pass some values on to a more general instruction.
    explained: /^MSRpstate\w+ for MSR$|^PRFMro. for RPRFM$/,
  },
  AMDGPU: {
    processors: ["gfx900", "gfx1030", "gfx1200"],
    flags: ["-triple=amdgcn"],
    marker: "341265b0",
    compiled: libclcObject,
    crashesOnNoise: true,
  },
  BPF: { processors: ["v1", "v4"], flags: ["-triple=bpfel"], marker: "b709000078563412" },
  LoongArch: {
    processors: ["la464"],
    flags: ["-triple=loongarch64"],
    marker: "ffd62514",
    hasLlvmText: true,
  },
  // LLVM takes an odd register for the pair that holds it.
  Sparc: {
    processors: ["v9"],
    flags: ["-triple=sparcv9"],
    marker: "1f12d687",
    explained: /^undefined for (LD|ST)D/,
    hasLlvmText: true,
  },
};

function codecsOf(name, options) {
  const { file, includeDirs } = description(name);
  return loadCodecs(file, { includeDirs, ...options });
}

for (const [name, target] of Object.entries(TARGETS)) {
  withLlvm(`${name} decodes as llvm-mc does, and encodes back`, async (t) => {
    const { processors, mattr = "", marker, compiled, explained = /^$/ } = target;
    for (const [cpu, codec] of Object.entries(await codecsOf(name, { processors, mattr }))) {
      const flags = [...target.flags, `-mcpu=${cpu}`, `-mattr=${mattr}`];
      const compare = (codes, counts) => {
        const theirs = disassembleEach(pathOfTool("llvm-mc"), flags, codes, Buffer.from(marker, "hex"));
        const ours = codes.map((code) => codec.decode(code));
        const changed = codes.filter((code, at) => ours[at] && Buffer.compare(codec.encode(ours[at]), code) !== 0);
        t.deepEqual(changed, []);
        const records = (all) => all.map((each) => each?.record);
        return { theirs, differences: disagreements(records(ours), records(theirs), counts) };
      };
      if (compiled) {
        const instructions = instructionsIn(compiled(cpu));
        const [codes, counts] = ["bytes", "count"].map((key) => instructions.map((each) => each[key]));
        const total = counts.reduce((sum, count) => sum + count);
        t.true(total > 40_000);
        t.deepEqual(compare(codes, counts).differences, new Map());
        t.log(`${cpu}: ${total} compiled instructions`);
      }
      if (target.crashesOnNoise) continue;
      const codes = randomInstances(codec, 4);
      const { theirs, differences } = compare(codes);
      // LLVM's C++ refuses some values of raw operands.
      t.deepEqual(
        [...differences.keys()].filter((key) => !key.endsWith("for undefined") && !explained.test(key)),
        [],
      );
      t.log(`${cpu}: ${codes.length} random instructions, ${theirs.filter(Boolean).length} valid`);
      if (!target.hasLlvmText) continue;
      const pairs = codes.map((code, at) => [codec.disassemble(code), theirs[at]?.text]);
      const plain = pairs.filter(([text, other]) => other && !/^\.|raw|addr\(/.test(text));
      t.true(plain.length > 300);
      t.deepEqual(
        plain.filter(([a, b]) => a.replace(/\s/g, "") !== b.replace(/\s/g, "")),
        [],
      );
    }
  });
}

withLlvm("Hexagon's fixed bits are llvm-tblgen's", async (t) => {
  const { file, flags } = description("Hexagon");
  const { hexagonv79 } = await codecsOf("Hexagon", { processors: ["hexagonv79"], mattr: "+hvxv79" });
  const { compared, differing } = differencesFromEmitter(pathOfTool("llvm-tblgen"), [...flags, file], hexagonv79);
  t.true(compared > 2000);
  t.deepEqual(differing, []);
});

withLlvm("X86 is refused in one message", (t) => {
  const { file, includeDirs } = description("X86");
  const messages = check(file, { includeDirs }).map(({ message }) => message);
  t.is(messages.length, 1);
  t.regex(messages[0], /its encodings are written in C\+\+/);
});

withLlvm("check raises no alarm on RISC-V and LoongArch", (t) => {
  for (const { file, includeDirs } of ["RISCV", "LoongArch"].map(description)) {
    t.deepEqual(check(file, { includeDirs }), []);
  }
});

withLlvm("diff shows the cache bits move and the loads' new names at GFX11", (t) => {
  const { file, flags } = description("AMDGPU");
  const { stdout } = tdgen(["diff", "gfx1030", "gfx1100", "--only", "s_load_*", "--td", file, ...flags]);
  t.regex(stdout, /cpol 14,16 → 13,14/);
  t.regex(stdout, /s_load_dword → s_load_b32/);
});

withLlvm("every control register of RISC-V has the name that llvm-mc gives it on that processor", async (t) => {
  const reads = range(4096, (number) => Buffer.from(Uint32Array.of((number << 20) | 0x2573).buffer));
  for (const [bits, mattr] of [
    [32, ""],
    [32, "+experimental-xqciint"],
    [64, "+experimental-xsfsclic"],
  ]) {
    const cpu = `generic-rv${bits}`;
    const { [cpu]: codec } = await codecsOf("RISCV", { processors: [cpu], mattr });
    const flags = [`-triple=riscv${bits}`, `-mcpu=${cpu}`, `-mattr=${mattr}`, "--print-imm-hex"];
    const theirs = disassembleEach(pathOfTool("llvm-mc"), flags, reads, Buffer.from(TARGETS.RISCV.marker, "hex"));
    t.deepEqual(
      reads.map((code) => codec.disassemble(code).trim()),
      theirs.map(({ text }) => text),
    );
  }
});
