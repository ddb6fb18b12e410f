// The HTML report, and explain, in Chromium.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import test from "ava";
import { build } from "esbuild";
import { byteCodeTable, diffTables, formatDiff } from "tdgen";
import { TOY, tablesOf } from "../diff/support.js";
import { launchBrowser } from "../support/browser.js";
import { root, scratch } from "../support/cli.js";

const browser = await launchBrowser();
test.after.always(() => browser.close());

const [amdgpu, toy] = [tablesOf("targets/amdgpu/amdgpu.td"), tablesOf(TOY)];

/** Fails the test if the page has a fault or asks for anything but itself. */
async function open(t, tables, { only, ...options } = {}) {
  const html = formatDiff(diffTables(tables, { only }), { format: "html" });
  const url = pathToFileURL(join(scratch(t, { "diff.html": html }), "diff.html")).href;
  const page = await browser.newPage(options);
  page.on("pageerror", (fault) => t.fail(fault.message));
  page.on("request", (request) => t.is(request.url(), url));
  await page.goto(url);
  return page;
}

const visible = async (page, selector) =>
  (await page.locator(`${selector} >> visible=true`).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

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
      if (middle > x && middle < x + width) marked.push(`${await cell.innerText()} ${await number.innerText()}`);
    }
  }
  t.deepEqual(marked, ["glc 16", "dlc 14", "glc 14", "dlc 13"]);
});

test.serial("the filter keeps what matches, and finds folded examples", async (t) => {
  const page = await open(t, [amdgpu("gfx1030"), amdgpu("gfx1100")], { only: ["s_*"] });
  const atFirst = await visible(page, "[data-item]");
  await page.fill("#filter", "S_LOAD*x16 renamed");
  t.deepEqual(await visible(page, "[data-item]"), ["s_load_dwordx16 → s_load_b512"]);
  await page.fill("#filter", "s_max_u32");
  t.is((await visible(page, ".hazards [data-item]")).length, 2);
  await page.fill("#filter", "([");
  t.deepEqual(await visible(page, "h2, .nothing"), ["Nothing matches the filter."]);
  await page.fill("#filter", "");
  t.deepEqual(await visible(page, "[data-item]"), atFirst);
  await page.locator(".more").first().click();
  t.true((await visible(page, "[data-item]")).length > atFirst.length);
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
  for (const row of ["not 7 · 7", "sub 3 2 2", "ld16 0 0 0 ldw", "halt 0 ? ?"]) t.true(rows.includes(row), row);
  await page.getByRole("button", { name: "two → three" }).click();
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
