// The HTML report, and explain, in Chromium.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import test from "ava";
import { build } from "esbuild";
import { byteCodeTable, diffTables, formatDiff } from "tdgen";
import { TOY, tablesOf } from "../diff/support.js";
import { launchBrowser, visibleTexts as visible } from "../support/browser.js";
import { root, scratchFile, tdgen } from "../support/cli.js";

const browser = await launchBrowser();
test.after.always(() => browser.close());

const [amdgpu, toy] = [tablesOf("targets/amdgpu/amdgpu.td"), tablesOf(TOY)];

const hexagon = tablesOf("targets/hexagon/hexagon.td");

/** Fails the test if the page has a fault or asks for anything but itself. */
async function openHtml(t, html, options) {
  const url = pathToFileURL(scratchFile(t, "diff.html", html)).href;
  const page = await browser.newPage(options);
  t.teardown(() => page.close());
  page.on("pageerror", (fault) => t.fail(fault.message));
  page.on("request", (request) => t.is(request.url().split("#")[0], url));
  await page.goto(url);
  return page;
}

const open = (t, tables, { only, ...options } = {}) =>
  openHtml(t, formatDiff(diffTables(tables, { only }), { format: "html" }), options);

test.serial("fields stand under their bit numbers on both sides, and those that moved are marked", async (t) => {
  const page = await open(t, [amdgpu("gfx1030"), amdgpu("gfx1100")], { only: ["s_load_dword"] });
  t.is((await visible(page, "h2"))[0], "Same bytes, another meaning");
  const word = page.locator("figure .word").first();
  const marked = [];
  for (const cell of await word.locator(".cell.before, .cell.after").all()) {
    const { x, width } = await cell.boundingBox();
    for (const number of await word.locator("small").all()) {
      const above = await number.boundingBox();
      const middle = above.x + above.width / 2;
      if (middle > x && middle < x + width)
        marked.push(`${(await cell.innerText()).trim()} ${(await number.innerText()).trim()}`);
    }
  }
  if (process.env.UPDATE_EXPECTED) {
    const whole = await open(t, [amdgpu("gfx1030"), amdgpu("gfx1100")], { viewport: { width: 1300, height: 1130 } });
    await whole.fill("#filter", "s_load_dword");
    await whole.screenshot({ path: join(root, "docs/diff.png"), caret: "hide" });
  }
  t.deepEqual(marked, ["glc 16", "dlc 14", "glc 14", "dlc 13"]);
});

test.serial("the filter keeps what matches, and finds folded examples", async (t) => {
  const page = await open(t, [amdgpu("gfx1030"), amdgpu("gfx1100")], { only: ["s_*"] });
  const atFirst = await visible(page, "[data-item]");
  await page.fill("#filter", "S_LOAD*x16 renamed");
  t.deepEqual(await visible(page, "[data-item]"), ["s_load_dwordx16 → s_load_b512"]);
  await page.fill("#filter", "s_max_u32 opcode");
  t.is((await visible(page, ".hazards [data-item]")).length, 2);
  await page.fill("#filter", "([");
  t.deepEqual(await visible(page, "h2, .nothing"), ["Nothing matches the filter."]);
  await page.fill("#filter", "");
  t.deepEqual(await visible(page, "[data-item]"), atFirst);
  await page.locator(".more").first().click();
  t.true((await visible(page, "[data-item]")).length > atFirst.length);
});

test.serial("an instruction's names and its text find all that touches it", async (t) => {
  const page = await open(t, [amdgpu("gfx1030"), amdgpu("gfx1100")], {
    only: ["s_*"],
    viewport: { width: 1300, height: 760 },
  });
  for (const query of ["s_load_dwordx16", "s_load_b512", "s_load_dwordx16 s[0:15], s[2:3], 0x10 glc"]) {
    await page.fill("#filter", query);
    t.deepEqual(await visible(page, "h2"), ["Same bytes, another meaning", "Registers", "SMEM"], query);
    const items = await visible(page, "code");
    for (const item of ["glc 16 → 14", "m0 124 → 125", "s_load_dwordx16 → s_load_b512"])
      t.true(items.includes(item), item);
    t.false(items.includes("s_load_dword → s_load_b32"));
    t.deepEqual(await visible(page, "figure:has(.after) >> nth=0 >> .after .name"), ["glc", "dlc"]);
  }
});

test.serial("Hexagon is found by its syntax, and a layout is drawn once, with its packet's bits", async (t) => {
  const page = await open(t, [hexagon("hexagonv66"), hexagon("hexagonv67")], { only: ["F2_*"] });
  const drawings = await page
    .locator("figure .word")
    .evaluateAll((all) => all.map((each) => each.closest("section").id + each.innerHTML));
  t.is(new Set(drawings).size, drawings.length);
  for (const query of ["{ r1:0 = dfmax(r3:2, r5:4) }", "Rdd = dfmax(Rss,Rtt)", "dfmax(", "f2_dfmax"]) {
    await page.fill("#filter", query);
    t.deepEqual(await visible(page, "code"), ["'Rdd = dfmax(Rss,Rtt)' (F2_dfmax)"], query);
    t.deepEqual(await visible(page, '.side, [title="packet: bits 15-14"]'), ["both", "packet"]);
  }
});

test.serial("the address holds the tab, the section and the filter, and all fits a phone", async (t) => {
  const tables = ["gfx900", "gfx1030", "gfx1100"].map(amdgpu);
  const page = await open(t, tables, { only: ["s_*"], viewport: { width: 390, height: 700 } });
  const box = (selector) => page.locator(`${selector} >> visible=true`).first().boundingBox();
  const { height: headerEnd } = await box("header");
  const overflow = () =>
    page
      .locator("main :is(th, td, code, .cell)")
      .evaluateAll((all) => all.filter((each) => each.getBoundingClientRect().right > 390).length);
  t.is(await overflow(), 0);
  await page.evaluate(() => scrollTo(0, document.getElementById("matrix/SOP1").offsetTop + 500));
  t.is(Math.round((await box('[id="matrix/SOP1"] thead')).y), Math.round(headerEnd));

  await page.getByRole("link", { name: "gfx1030 → gfx1100" }).click();
  await page.locator("#gfx1030-gfx1100").waitFor();
  t.is(await page.evaluate(() => scrollY), 0);
  t.is(await overflow(), 0);
  await page.fill("#filter", "s_*_b64");
  await page.locator(".contents >> visible=true").getByText("SOP1").click();
  await page.reload();
  t.is(new URL(page.url()).hash, "#gfx1030-gfx1100/SOP1?filter=s_*_b64");
  t.is(await page.inputValue("#filter"), "s_*_b64");
  t.true(Math.abs((await box('[id="gfx1030-gfx1100/SOP1"]')).y - headerEnd) < 2);
  await page.goBack();
  await page.goBack();
  await page.locator("#matrix").waitFor();
  t.is(await page.inputValue("#filter"), "");
});

test.serial("--code has a page with a row for each finding", async (t) => {
  const file = scratchFile(t, "k.s", "s_nop 0\ns_andn2_b32 s0, s1, 1<2\ns_load_dword s0, s[0:1], 0\n");
  const page = await openHtml(t, tdgen(["diff", "gfx1030", "gfx1100", "--code", file, "--format", "html"]).stdout);
  t.deepEqual(await visible(page, "tbody th"), [`${file}:2`, `${file}:3`]);
  await page.fill("#filter", "s_and_not1");
  t.deepEqual((await visible(page, "tbody td")).slice(0, 2), ["renamed", "s_andn2_b32 s0, s1, 1<2"]);
});

test.serial("the theme follows the system until the button changes it", async (t) => {
  for (const colorScheme of ["light", "dark"]) {
    const page = await open(t, [toy("one"), toy("two")], { colorScheme });
    const isLight = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor === "rgb(255, 255, 255)");
    t.is(await isLight(), colorScheme === "light");
    await page.click("#theme");
    t.is(await isLight(), colorScheme === "dark");
  }
});

test.serial("three processors give a matrix, and a tab for each step", async (t) => {
  const page = await open(t, ["one", "two", "three"].map(toy));
  const rows = await visible(page, ".matrix tbody tr");
  for (const row of ["not 7 · 7", "sub 3 2 2", "ld16 was ldw 0 0 0", "halt 0 ? ?"]) t.true(rows.includes(row), row);
  await page.getByRole("link", { name: "two → three" }).click();
  await page.locator("#two-three").waitFor();
  t.deepEqual(await visible(page, ".matrix, code"), ["not"]);
});

test.serial("names stay text, and the page reads without scripts", async (t) => {
  const name = `</script><b id="x">"'&amp;`;
  const row = { mnemonic: name, record: name, format: name, opcode: [1], operands: [] };
  const page = await open(t, [byteCodeTable(name, []), byteCodeTable("b", [row])], { javaScriptEnabled: false });
  t.deepEqual(await visible(page, "h1, h2, code"), [`${name} → b`, name, name]);
});

test.serial("explain runs in a browser from generated code alone", async (t) => {
  const contents = `import codec from "tdgen/amdgpu/gfx900"; import { explain } from "tdgen/runtime";
                    globalThis.explainIt = (input) => explain(codec, input);`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: root }, bundle: true, write: false });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  t.like(await page.evaluate(() => globalThis.explainIt("03 00 80 bf")), [{ text: "s_nop 3", format: "SOPP" }]);
});
