// Installs the package outside the checkout, as a user would. It needs the npm registry.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { root, scratch } from "../support/cli.js";

const run = (cwd, command, input) =>
  execFileSync("sh", ["-c", command], { cwd, input, encoding: "utf8", stdio: "pipe" });

const sources = {
  "a packed archive": (t) => {
    const folder = scratch(t);
    run(folder, `git clone -q "${root}" . && npm ci && npm pack`);
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".tgz")),
    );
  },
  "a git URL": () => `git+file://${root}`,
};

for (const [name, source] of Object.entries(sources)) {
  test.serial(`the package works when installed from ${name}`, (t) => {
    const cwd = scratch(t, {
      "package.json": '{ "type": "module" }',
      "use.ts": `import { gfx900 } from "tdgen/amdgpu";
        import { loadTarget } from "tdgen";
        import { toy1 } from "./generated/index.js";
        export const sizes: number[] = [gfx900, toy1].map((codec) => codec.assemble("").bytes.length);
        export const name: string = loadTarget("toy.td").processors[0].name;`,
    });
    run(cwd, `npm install "${source(t)}"`);
    t.true(existsSync(join(cwd, "node_modules/tdgen/targets/amdgpu/amdgpu.td")));
    t.true(existsSync(join(cwd, "node_modules/tdgen/dist/tdgen.vsix")));
    t.is(run(cwd, "npx tdgen asm --mcpu gfx900", "s_load_dword s5, s[2:3], 0x10"), "41 01 02 c0 10 00 00 00\n");
    // Each kind of script comes ready-made, since the package lacks the TypeScript to make it from.
    const ir = "define i32 @f(i32 %a, i32 %b) {\n  %c = add i32 %a, %b\n  ret i32 %c\n}";
    t.regex(run(cwd, "npx tdgen isel --mcpu hexagonv66", ir), /r0 = add\(r[01],r[01]\)/);
    t.regex(
      run(cwd, "npx tdgen asm --mcpu gfx900 -o a.bin && npx tdgen run --mcpu gfx900 a.bin", "s_mov_b32 s1, 7"),
      /^s1 = 0x7$/m,
    );
    t.regex(run(cwd, "npx tdgen diff gfx1030 gfx1100 --only SMEM"), /glc 16 → 14/);

    cpSync(join(cwd, "node_modules/tdgen/examples/toy"), cwd, { recursive: true });
    run(cwd, "npx tdgen gen");
    t.is(run(cwd, "npx tdgen asm --mcpu toy1", "li r1, 2"), "02 81\n");
    t.is(run(cwd, `"${root}/node_modules/.bin/tsc" --noEmit --strict --module nodenext use.ts`), "");
  });
}
