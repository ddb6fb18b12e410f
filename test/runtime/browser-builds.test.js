import { readdirSync, readFileSync } from "node:fs";
import test from "ava";
import { build } from "esbuild";
import { root } from "../support/cli.js";

/** Fails if anything from Node is imported. */
async function forBrowser(contents) {
  const options = { bundle: true, write: false, minify: true, platform: "browser", format: "esm", logLevel: "silent" };
  return (await build({ stdin: { contents, resolveDir: root }, ...options })).outputFiles[0].text;
}

for (const target of readdirSync("generated")) {
  test(`one ${target} processor bundles for a browser without the rest`, async (t) => {
    const { processors } = JSON.parse(readFileSync(`generated/${target}/manifest.json`, "utf8"));
    const { id } = processors[0];
    const [alone, fromIndex, all] = await Promise.all([
      forBrowser(`export { default as ${id} } from "tdgen/${target}/${id}";`),
      forBrowser(`export { ${id} } from "tdgen/${target}";`),
      forBrowser(`export * from "tdgen/${target}";`),
    ]);
    t.true(fromIndex.length < 1.02 * alone.length, `${fromIndex.length} bytes against ${alone.length}`);
    t.true(fromIndex.length < all.length);
  });
}

test("a program that imports only decode bundles neither the assembler nor another generation's forms", async (t) => {
  const alone = await forBrowser('export { decode } from "tdgen/amdgpu/gfx1200";');
  const whole = await forBrowser('export { default } from "tdgen/amdgpu/gfx1200";');
  for (const ofTools of [".pushsection", "Disassembly of", "kernarg_size"]) {
    t.true(whole.includes(ofTools), ofTools);
    t.false(alone.includes(ofTools), ofTools);
  }
  for (const ofEarlier of ["SDWA", "SMRD", "row_bcast"]) t.false(whole.includes(ofEarlier), ofEarlier);
  t.log(`${alone.length} bytes, and ${whole.length} with the assembler and disassembler`);
});
