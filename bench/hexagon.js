// 200,000 Hexagon packets beside llvm-mc and llvm-objdump, and the times to start and to generate.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../test/hexagon/support/kernels.js";
import { asLlvmReads, llvmAssemble, llvmFeatures, llvmTarget } from "../test/hexagon/support/llvm.js";
import { instanceOf, oneLine, ours, packetOf } from "../test/hexagon/support/packets.js";
import { main, root } from "../test/support/cli.js";
import { seeded } from "../test/support/random.js";
import { tool } from "../test/support/tools.js";
import { compare, report, reportStart, tdgen, time, workFolder } from "./measure.js";

const COUNT = 200_000;
const CPU = "hexagonv66";
const folder = workFolder("hexagon");

/** Legal packets of one, two, three and four of these rows in turn, with random operands. */
function randomPackets(isWanted) {
  const { codec, disassemble } = ours(CPU);
  const rows = codec.instructionSet.rows.filter(([, , form]) => isWanted(form));
  const random = seeded(1);
  return Array.from({ length: COUNT / 10 }, (_, index) => {
    let words = [];
    let packet = "{ nop }";
    for (let tries = 0; words.length <= index % 4 && tries < 20; tries++) {
      const longer = words.toSpliced(
        random() % (words.length + 1),
        0,
        instanceOf(rows[random() % rows.length], random),
      );
      const text = disassemble(packetOf(longer));
      if (!text.startsWith(".long")) [words, packet] = [longer, text];
    }
    return packet;
  });
}

function compiledPackets() {
  // Plain bytes get no labels, so each packet can be repeated alone.
  const code = join(folder, "kernels.bin");
  tool("llvm-objcopy-22", ["-O", "binary", "-j", ".text", compile(join(folder, "kernels.o"), CPU), code]);
  const listing = tool(process.execPath, [main, "disasm", "--mcpu", CPU, code]);
  return listing.match(/\{[^}]*\}.*/g).map((packet) => oneLine(packet.replace(/ \/\/.*/g, "")));
}

const inputs = {
  "random HVX": () => randomPackets(({ traits }) => traits.vector),
  // llvm-mc crashes on some packets that use a value as soon as it is made.
  "random, all kinds": () => randomPackets(({ template }) => !template.includes(".new")),
  compiled: compiledPackets,
};

for (const [kind, make] of Object.entries(inputs)) {
  const [source, object, output] = ["s", "o", "out.o"].map((end) =>
    join(folder, `${kind.replace(/\W+/g, "-")}.${end}`),
  );
  const all = make().map(asLlvmReads);
  const codes = llvmAssemble(llvmTarget(CPU), all);
  const packets = all.filter((_, index) => codes[index] !== undefined);
  writeFileSync(source, Array.from({ length: COUNT }, (_, index) => `${packets[index % packets.length]}\n`).join(""));
  const llvmMc = ["llvm-mc-22", ...llvmTarget(CPU), "--no-warn", "--filetype=obj", source, "-o", object];
  const objdump = ["llvm-objdump-22", "-d", `--mattr=${llvmFeatures(CPU)}`, object];
  const name = `200,000 packets, ${kind}`;
  compare(`asm, ${name}`, tdgen("asm", "--mcpu", CPU, source, "--format", "elf", "-o", output), llvmMc, 5);
  compare(`disasm --listing, ${name}`, tdgen("disasm", "--listing", object), objdump, 2);
}

const one = join(folder, "one.s");
writeFileSync(one, "v0.b = vadd(v1.b,v2.b)\n");
reportStart("hexagonv79", one);

const [gen] = time([tdgen("gen", join(root, "targets/hexagon/hexagon.td"), "-o", join(folder, "generated"))]);
report("gen, Hexagon", `${gen.toFixed(3)} s`, "0.9 s", gen < 0.9);
