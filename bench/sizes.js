// Every command and library entry on a tiny, a usual and a ten-times input. It fails if time grows faster than the job.
// A command's time is that of its whole process. SIZES_ONLY is a regular expression that picks rows.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "tdgen";
import { machineOf, routeShuffle } from "tdgen/hexagon/shuffle";
import { disassembleObject, explain, parseHex, readElf } from "tdgen/runtime";
import { lower } from "tdgen/visa/lower";
import { HEXAGON_FLAGS, programBuilder } from "../test/emulator/support/programs.js";
import { masks } from "../test/hexagon/support/masks.js";
import { fixture } from "../test/llvm-descriptions/support/wren.js";
import { root } from "../test/support/cli.js";
import { startEditor } from "../test/support/lsp.js";
import { llcCodeObject, openClToIr } from "../test/support/opencl.js";
import { range } from "../test/support/random.js";
import { milliseconds, tdgen, time, workFolder } from "./measure.js";
import { description, farBranches, shuffles, TARGETS } from "./support/inputs.js";

const ONLY = new RegExp(process.env.SIZES_ONLY ?? "");
/** Ten times the job may take this many times as long, not counting what the tiny input takes. */
const MOST_GROWTH = 20;
/** A smaller difference, in milliseconds, is noise. */
const NOISE = 40;
/** A row that looks steep is measured again, and its best times count. */
const MOST_RUNS = 3;
const folder = workFolder("sizes");

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const command = (...args) => 1000 * time([tdgen(...args)], { runs: 1, cwd: folder })[0];

function print(name, size, cells, verdict = "") {
  console.log(`${name.padEnd(34)}${size.padStart(20)}${cells.map((cell) => cell.padStart(9)).join("")}${verdict}`);
}

/** Each of `rows` takes what `prepare` makes for a size, and returns milliseconds. */
async function growth(prefix, usual, unit, prepare, rows) {
  const wanted = Object.entries(rows).filter(([name]) => ONLY.test(`${prefix}${name}`));
  const inputs = [];
  for (const count of wanted.length === 0 ? [] : [1, usual, 10 * usual]) inputs.push(await prepare(count));
  for (const [name, measure] of wanted) {
    // A library's first call also builds its indexes, which the others then have.
    const isSteep = ([tiny, some, many], fixed = name.includes("()") ? 0 : Math.min(tiny, some)) =>
      many - fixed > MOST_GROWTH * Math.max(some - fixed, NOISE);
    const times = inputs.map(() => Number.POSITIVE_INFINITY);
    for (let run = 0; run === 0 || (run < MOST_RUNS && isSteep(times)); run++) {
      for (const [index, input] of inputs.entries()) times[index] = Math.min(times[index], await measure(input));
    }
    const cells = times.map((ms) => ms.toFixed(0));
    print(`${prefix}${name}`, `${usual} ${unit}`, cells, isSteep(times) ? "  grows faster than the job" : "");
    if (isSteep(times)) process.exitCode = 1;
  }
}

async function firstAnswer(path, cursor) {
  const start = performance.now();
  const editor = await startEditor("/");
  await editor.open(path);
  await editor.ask("hover", path, cursor);
  const elapsed = performance.now() - start;
  await editor.close();
  return elapsed;
}

const descriptionCommands = (cpu, older, isDescribed) => ({
  gen: (td) => command("gen", td, "-o", `generated-${Date.now()}`),
  check: (td) => command("check", td),
  records: (td) => command("records", td),
  table: (td) => command("table", "--mcpu", cpu, ...(isDescribed ? ["--td", td] : [])),
  diff: (td) => command("diff", older, cpu, ...(isDescribed ? ["--td", td] : [])),
  "lsp, first answer": (td) => firstAnswer(td, ": |Target"),
});

const tablesOf = (td) => library.loadTarget(td).processors.map(library.encoderTable);
const oneLine = file("one.s", "op0 r1, r2, r3\n");

print("milliseconds", "usual size", ["tiny", "usual", "10 times"]);
await growth("", 400, "instructions", (count) => file(`${count}.td`, description(count)), {
  ...descriptionCommands("big2", "big1", true),
  "diff --format html": (td) => command("diff", "big1", "big2", "--td", td, "--format", "html"),
  "asm --td": (td) => command("asm", "--mcpu", "big1", "--td", td, oneLine),
  "evaluate()": (td) => milliseconds(() => library.evaluate(td)),
  "check()": (td) => milliseconds(() => library.check(td)),
  "loadTarget()": (td) => milliseconds(() => library.loadTarget(td)),
  "generate()": (td) => milliseconds(() => library.generate({ input: td, output: folder })),
  "loadCodecs()": (td) => milliseconds(() => library.loadCodecs(td)),
  "loadSelectors()": (td) => milliseconds(() => library.loadSelectors(td)),
  "diffTables()": (td, tables = tablesOf(td)) => milliseconds(() => library.diffTables(tables)),
});

const { wren2 } = await library.loadCodecs(fixture("Wren.td"), { processors: ["wren2"] });
const subtractions = (count) => range(count, (index) => ({ record: "SUB", fields: { rd: index % 8, ra: 2, rb: 3 } }));
await growth("", 20_000, "records", subtractions, {
  "encode()": (instructions) => milliseconds(() => instructions.map((each) => wren2.encode(each))),
});

for (const [target, { cpu, older, assembly, selected }] of Object.entries(TARGETS)) {
  const prefix = `${target}: `;
  for (const [name, measure] of Object.entries(descriptionCommands(cpu, older, false))) {
    if (!ONLY.test(prefix + name)) continue;
    const ms = await measure(join(root, `targets/${target}/${target}.td`));
    print(prefix + name, "as shipped", ["", ms.toFixed(0)]);
  }

  const codec = (await import(`tdgen/${target}`))[cpu];
  const selector = (await import(`tdgen/${target}/isel`)).default[cpu];
  const hasWords = target !== "visa";
  const programOf = (count) => {
    const text = assembly(count);
    const { bytes, ends } = codec.assemble(text);
    const hex = Buffer.from(bytes).toString("hex").replace(/../g, "$& ");
    const object = hasWords ? codec.assembleObject(text) : bytes;
    const [source, binary] = [file(`${target}${count}.s`, text), file(`${target}${count}.o`, object)];
    return { text, bytes, ends, hex, object, source, binary, values: Array.from(codec.instructions(bytes)) };
  };
  await growth(prefix, 20_000, "lines", programOf, {
    asm: ({ source }) => command("asm", "--mcpu", cpu, source),
    disasm: ({ binary }) => command("disasm", "--mcpu", cpu, binary),
    "diff --code": ({ source }) => command("diff", cpu, older, "--code", source),
    "assemble()": ({ text }) => milliseconds(() => codec.assemble(text)),
    "disassemble()": ({ bytes }) => milliseconds(() => codec.disassemble(bytes)),
    "instructions()": ({ bytes }) => milliseconds(() => Array.from(codec.instructions(bytes))),
    "disassembleTo()": ({ bytes }) => milliseconds(() => codec.disassembleTo(() => {}, bytes, { listing: hasWords })),
    ...(hasWords && {
      "asm --format elf": ({ source }) => command("asm", "--mcpu", cpu, source, "--format", "elf", "-o", "out.o"),
      "disasm --listing": ({ binary }) => command("disasm", "--listing", binary),
      "assembleObject()": ({ text }) => milliseconds(() => codec.assembleObject(text)),
      "decode()": ({ bytes, ends }) => milliseconds(() => ends.forEach((end) => void codec.decode(bytes, end))),
      "disassembleObject()": ({ object }) => milliseconds(() => disassembleObject(codec, readElf(object, "file"))),
      "print()": ({ values }) => milliseconds(() => values.map((each) => codec.print(each))),
      "parse()": ({ values }) => {
        // Hexagon's `.new` means something only in its packet.
        const lines = values.map((each) => codec.print(each)).filter((line) => !line.includes(".new"));
        return milliseconds(() => lines.map((line) => codec.parse(line)));
      },
      "effects()": ({ values }) => milliseconds(() => values.map((each) => codec.effects(each))),
      "readElf()": ({ object }) => milliseconds(() => readElf(object, "file")),
      "parseHex()": ({ hex }) => milliseconds(() => parseHex(hex, "file")),
    }),
  });
  await growth(prefix, 50, "lines", assembly, {
    ...(hasWords && {
      explain: (text) => command("explain", "--mcpu", cpu, text),
      "explain()": (text) => milliseconds(() => explain(codec, text)),
    }),
  });
  const selectedOf = (count, text = selected.make(count)) => ({ text, path: file(`${target}${count}.ll`, text) });
  await growth(prefix, selected.usual, selected.unit, selectedOf, {
    isel: ({ path }) => command("isel", "--mcpu", cpu, path),
    [hasWords ? "compile()" : "lower()"]: ({ text }) =>
      milliseconds(() => (hasWords ? selector.compile(text) : lower(codec, selector, text))),
  });
  if (target !== "hexagon") continue;
  await growth(prefix, 10_000, "branches", (count) => file(`far${count}.s`, farBranches(count)), {
    "asm, far branches": (path) => command("asm", "--mcpu", cpu, path),
  });
  await growth(prefix, 100, "masks", (count) => [masks(count, 1), file(`masks${count}.ll`, shuffles(count))], {
    "isel, shuffles": ([, path]) => command("isel", "--mcpu", cpu, path),
    "routeShuffle()": ([cases]) =>
      milliseconds(() => cases.map(({ mask, laneSize }) => routeShuffle(machineOf(selector.patterns), mask, laneSize))),
  });
}

const program = (rounds) => [programBuilder(folder, HEXAGON_FLAGS).sample("hashes"), String(rounds)];
await growth("hexagon: ", 200, "rounds", program, { run: (args) => command("run", ...args) });

function launch(groups) {
  const source = readFileSync(new URL("support/kernels.cl", import.meta.url), "utf8");
  const code = file("kernels.co", llcCodeObject(openClToIr(source), "gfx900"));
  const buffer = `@${file(`buffer${groups}.bin`, new Float32Array(256 * groups))}`;
  const args = [buffer, buffer, buffer, "i32:16"].flatMap((each) => ["--arg", each]);
  return [code, "--kernel", "hashes", "--grid", `16,${16 * groups}`, "--group", "16,16", ...args];
}
await growth("amdgpu: ", 2000, "groups", launch, { run: (args) => command("run", ...args) });
