// Generated code is read, diffed and type-checked by people.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { generate } from "tdgen";
import * as runtime from "tdgen/runtime";
import { root, scratch } from "../support/cli.js";
import { faultsOf } from "../support/codec.js";

const TSC = join(root, "node_modules/typescript/bin/tsc");

/** A target's generated files, after an edit to one of its own. */
function generatedWith(t, target, file, edit) {
  const folder = scratch(t);
  cpSync(`targets/${target}`, folder, { recursive: true });
  writeFileSync(join(folder, file), edit(readFileSync(join(folder, file), "utf8")));
  return generate({ input: join(folder, `${target}.td`), output: join(folder, "out") });
}

/** The most lines that one file gains and loses. */
function mostChanged(before, after) {
  const counts = [...new Set([...before.keys(), ...after.keys()])].map((name) => {
    const balance = new Map();
    for (const [files, sign] of [
      [before, -1],
      [after, 1],
    ])
      for (const line of files.get(name)?.split("\n") ?? []) balance.set(line, (balance.get(line) ?? 0) + sign);
    return [...balance.values()].reduce((sum, count) => sum + Math.abs(count), 0);
  });
  return Math.max(...counts);
}

const ADDED = {
  amdgpu: [
    "scalar/sopp.td",
    /^defm S_NOP .*/m,
    (line) => `${line.replace("S_NOP", "S_IDLE").replace(/0x00/g, "0x7e")}\n${line}`,
  ],
  hexagon: [
    "scalar/alu32.td",
    /^def A2_aslh .*/m,
    (line) => `${line.replace(/aslh/g, "twirl").replace('"0111 0000', '"0111 0111')}\n${line}`,
  ],
};

for (const [target, [file, line, withAnother]] of Object.entries(ADDED)) {
  test(`${target}: a comment changes nothing, and a new instruction a few lines`, (t) => {
    const before = generatedWith(t, target, file, (text) => text);
    t.deepEqual(
      generatedWith(t, target, file, (text) => `// A remark.\n\n${text}`),
      before,
    );
    const changed = mostChanged(
      before,
      generatedWith(t, target, file, (text) => text.replace(line, withAnother)),
    );
    t.true(changed > 0 && changed <= 4, `${changed} lines`);
  });
}

test("lines fit on a screen, and no name ends in a count", (t) => {
  const files = readdirSync("generated", { recursive: true }).filter((path) => path.endsWith(".ts"));
  for (const path of files) {
    const text = readFileSync(`generated/${path}`, "utf8");
    t.deepEqual(text.match(/^.{121}/gm), null, path);
    t.notRegex(text, /\banonymous_\d/, path);
    const names = new Set(text.match(/(?<=^(?:export )?(?:const|function) )\w+/gm));
    t.deepEqual(
      [...names].filter((name) => (/_2$/.test(name) && names.has(name.slice(0, -2))) || name.endsWith("_alt_alt")),
      [],
      path,
    );
  }
});

test("generated code passes the strictest settings of tsc", (t) => {
  const flags = ["--noUncheckedIndexedAccess", "--exactOptionalPropertyTypes", "--listFiles"];
  const { stdout } = spawnSync(process.execPath, [TSC, ...flags], { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 });
  t.regex(stdout, /generated\/amdgpu\/isel\.rules\.ts\n/);
  // Users compile against the runtime's declarations, so what these settings say of its sources is beside the point.
  t.deepEqual(stdout.match(/^generated\/.*error.*$/gm)?.slice(0, 10), undefined);
});

/** The errors in a file that imports the package, by line. */
function typeErrors(t, source) {
  const folder = scratch(t, { "use.ts": source });
  const paths = {
    "tdgen/runtime": ["tools/index.ts"],
    "tdgen/runtime/emulator": ["tools/emulator/index.ts"],
    "tdgen/runtime/isel": ["tools/compiler/index.ts"],
    "tdgen/*": ["generated/*.ts"],
  };
  for (const list of Object.values(paths)) list[0] = join(root, list[0]);
  const config = {
    extends: join(root, "tsconfig.json"),
    compilerOptions: { paths, types: [], lib: ["es2023", "dom"], rootDir: "/" },
    include: ["use.ts"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const { stdout } = spawnSync(process.execPath, [TSC], {
    cwd: folder,
    encoding: "utf8",
  });
  return stdout.match(/^\S.*/gm) ?? [];
}

test("instructions are a union by record, and a misspelling does not compile", (t) => {
  const source = `import gfx900, { decode, type Instruction } from "tdgen/amdgpu/gfx900";
    import v66 from "tdgen/hexagon/hexagonv66";
    import dg2 from "tdgen/visa/dg2";
    import type { Codec, Register } from "tdgen/runtime";
    export const any: Codec = gfx900;
    const load: Instruction | undefined = decode(new Uint8Array(8));
    if (load) gfx900.encode(load);
    if (load?.record === "S_LOAD_DWORD_IMM") {
      const { sbase, offset, glc }: { sbase: Register; offset: number; glc: boolean } = load.operands;
      gfx900.encode({ ...load, operands: { ...load.operands, offset: offset + load.fields.sdata } });
      gfx900.print({ record: "S_LOAD_DWORD_IMM", operands: { sdata: sbase, sbase, offset: Number(glc) } });
      // @ts-expect-error
      load.operands.ofset;
      // @ts-expect-error
      load.fields.nosuch;
      // @ts-expect-error
      gfx900.encode({ ...load, operands: { ...load.operands, offset: "16" } });
      // @ts-expect-error
      gfx900.encode({ record: "S_LOAD_DWORD_IMM", operands: { sbase, offset } });
    }
    // @ts-expect-error
    if (load?.record === "S_LAOD_DWORD_IMM") throw load;
    const move = dg2.parse("mov (M1, 8) V1(0,0)<1> V2(0,0)<1;1,0>");
    const add = v66.parse("r0 = add(r1,#1)");
    if (add.record === "A2_addi") v66.encode({ ...add, operands: { ...add.operands, imm: add.operands.Rs.index } });
    // @ts-expect-error
    if (add.record === "A2_addi") add.operands.Rt;
    // @ts-expect-error
    if (move.record === "MVO") throw move;
    for (const each of gfx900.instructions(new Uint8Array(8))) if (each.record !== undefined) gfx900.print(each);`;
  t.deepEqual(typeErrors(t, source), []);
});

test("code that 0.1.0 generated says to run gen", (t) => {
  const { Codec, Options, bytecode, textRows, withForms } = runtime;
  const firstUses = [
    () => new Codec("p", { rows: [] }),
    () => new Options([]),
    () => new bytecode.Shape("S"),
    textRows,
    withForms,
  ];
  for (const use of firstUses)
    t.deepEqual(faultsOf(use), ["this code was generated by another version of tdgen: run 'tdgen gen'"]);
});
