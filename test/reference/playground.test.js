// The playground in Chromium. The bytes are llvm-mc 22's.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import test from "ava";
import { launchBrowser, visibleTexts } from "../support/browser.js";
import { root, scratch } from "../support/cli.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const browser = await launchBrowser();
test.after.always(() => browser.close());

/** `intercept` may delay a file, or give a status in its place. */
async function open(t, state = {}, { width = 1300, intercept } = {}) {
  const server = createServer(async ({ url }, response) => {
    const status = await intercept?.(url);
    const body = status ? "" : await readFile(join(root, "dist", url));
    response.writeHead(status ?? 200, { "content-type": TYPES[extname(url)] }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage({ viewport: { width, height: 760 } });
  t.teardown(() => page.close().then(() => server.close().closeAllConnections()));
  page.on("pageerror", (fault) => t.fail(fault.message));
  await page.goto(`http://127.0.0.1:${server.address().port}/playground/index.html#${new URLSearchParams(state)}`);
  const settled = () => page.locator('body[aria-busy="false"]').waitFor();
  const texts = async (selector) => settled().then(() => visibleTexts(page, selector));
  const column = (side, part = "") => texts(`.result:nth-child(${side + 1}) ${part}`);
  const type = async (text) => {
    await page.locator(".cm-content").press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
    await page.waitForFunction((text) => new URLSearchParams(location.hash.slice(1)).get("text") === text, text);
  };
  return { page, texts, column, type, pick: (side, id) => page.locator("select").nth(side).selectOption(id) };
}

test.serial("each line has its results, and the chosen one its differing bits", async (t) => {
  const { page, texts, column, type } = await open(t);
  t.is((await column(0))[0], "41 01 01 f4 10 00 00 fa s_load_dword s5, s[2:3], 0x10 glc");
  t.is((await column(1))[0], "41 41 00 f4 10 00 00 f8 s_load_b32 s5, s[2:3], 0x10 glc");
  const marked = await page.locator("figure mark").evaluateAll((marks) =>
    marks.map((mark) => {
      const { x, width } = mark.getBoundingClientRect();
      const numbers = [...mark.closest(".word").querySelectorAll("small")];
      const above = numbers.find((each) => each.getBoundingClientRect().right > x + width / 2);
      return `${above.textContent.trim()}=${mark.textContent}`;
    }),
  );
  t.deepEqual(marked, ["16=1", "14=0", "16=0", "14=1", "57=1", "57=0"]);
  if (process.env.UPDATE_EXPECTED) await page.screenshot({ path: join(root, "docs/playground.png") });

  await type(`s_nop <b>3</b>\n${Array.from({ length: 10 }, (_, index) => `0${index} 00 80 bf`).join(" ")}\ns_endpgm`);
  t.deepEqual(await column(0, ":is(.error, .note)"), ["expected a number, found '<'", "and 24 more bytes"]);
  t.deepEqual(await texts("#detail code"), ["s_endpgm", "s_endpgm"]);
  await page.locator(".results").nth(1).click();
  for (let step = 0; step < 9; step++) await texts("#next").then(() => page.click("#next"));
  t.deepEqual(await texts("h2, #detail code"), ["Line 2, instruction 10", "s_nop 9", "s_nop 9"]);
  t.true(await page.isDisabled("#next"));
});

test.serial("reloading and Back keep the state", async (t) => {
  const { page, texts, column, type, pick } = await open(t, { a: "gfx900", b: "gfx1100", text: "s_nop 1" });
  await type("s_nop 2 // é&#%\ns_endpgm");
  await pick(1, "gfx1030");
  await page.reload();
  t.deepEqual(await column(1, ".bytes"), ["02 00 80 bf", "00 00 81 bf"]);
  t.deepEqual(await texts("h2, h3"), ["Line 2", "gfx900", "gfx1030"]);
  await page.goBack();
  t.deepEqual(await column(1, ".bytes"), ["02 00 80 bf", "00 00 b0 bf"]);
  await page.goBack();
  t.deepEqual(await column(1, ".bytes"), ["01 00 80 bf"]);
  await page.evaluate(() => location.assign("#a=<i>&line=x&text=s_nop 1"));
  await page.locator("output .error").waitFor();
  t.deepEqual(await texts("output .error"), ["There is no processor called '<i>'."]);
});

test.serial("a processor that is slow or fails to load shows no other's bytes", async (t) => {
  let answer;
  let held = new Promise((resolve) => {
    answer = resolve;
  });
  const intercept = (url) => (url.endsWith("/gfx900.js") ? held : undefined);
  const { page, texts, column, pick } = await open(t, { text: "s_endpgm" }, { intercept });
  t.deepEqual(await column(1, ".bytes"), ["00 00 b0 bf"]);
  await pick(1, "gfx900");
  t.deepEqual(await visibleTexts(page, "output .note, .bytes, h3"), ["Loading…", "00 00 81 bf", "gfx1030"]);
  answer(503);
  t.deepEqual(await texts("output .error"), ["gfx900 did not load: the server answered 503."]);
  t.deepEqual(await column(1, ".bytes"), []);
  held = undefined;
  await page.getByRole("button", { name: "Try again" }).click();
  t.deepEqual(await column(1, ".bytes"), ["00 00 81 bf"]);
});

test.serial("large input is summed up or stopped, and the page goes on", async (t) => {
  const { page, texts, column, type } = await open(t, { text: ".fill 100000,4,0" });
  t.deepEqual(await column(0, ".note"), ["and 399984 more bytes"]);
  const openFile = (text) => page.setInputFiles("#file", { name: "k.s", mimeType: "", buffer: Buffer.from(text) });
  await openFile("s_nop 0 // a line\n".repeat(30000));
  await page.locator("output .error").first().waitFor();
  t.is((await texts("output .error"))[0], "The text is longer than the limit of 500,000 characters.");
  await type("s_nop 1");
  t.deepEqual(await column(0, ".bytes"), ["01 00 80 bf"]);
  // The page is moved past the limit while the worker is still at it.
  await page.clock.install();
  await type(".rept 2000000\ns_nop 1+2+3+4+5+6+7+8+9+10+11+12+13+14\n.endr");
  await page.clock.fastForward(10000);
  t.is((await texts("output .error"))[0], "Stopped at the limit of 10 seconds.");
});

for (const [cpu, flags] of [
  ["gfx1030", ["-target", "amdgcn-amd-amdhsa", "-nogpulib", "-Wno-unused-command-line-argument"]],
  ["hexagonv68", ["-target", "hexagon"]],
]) {
  test.serial(`clang's assembly and llvm-objdump's listing give LLVM's bytes on ${cpu}`, async (t) => {
    const cwd = scratch(t, { "k.c": "extern int g; int f(int *a, int n) { while (n--) g += a[n]; return g; }" });
    const run = (tool, ...words) => execFileSync(`${tool}-22`, words, { cwd, encoding: "utf8" });
    run("clang", ...flags, `-mcpu=${cpu}`, "-O1", "-S", "k.c");
    run("clang", ...flags, `-mcpu=${cpu}`, "-c", "k.s");
    run("llvm-objcopy", "--dump-section", ".text=k.bin", "k.o");
    const expected = readFileSync(join(cwd, "k.bin"), "hex");
    const { page, column, type } = await open(t, { a: cpu, b: cpu });
    // The editor draws only the lines in view.
    await page.setViewportSize({ width: 1300, height: 9000 });
    for (const text of [readFileSync(join(cwd, "k.s"), "utf8"), run("llvm-objdump", "-dr", "k.o")]) {
      await type(text);
      t.deepEqual(await column(0, ".error"), []);
      const shown = (await column(0, ".bytes")).join("").replaceAll(" ", "");
      // The padding at the end repeats one word, and is counted after its first few.
      const counted = (await column(0, ".note")).map((note) => Number(/^and (\d+) more bytes$/.exec(note)?.[1] ?? 0));
      t.is(shown + shown.slice(-8).repeat(counted.reduce((sum, size) => sum + size / 4, 0)), expected);
    }
  });
}

test.serial("every target has all its processors and an example, and fits a phone", async (t) => {
  const { page, texts, column, pick } = await open(t, {}, { width: 390 });
  for (const target of readdirSync(join(root, "generated"))) {
    const { processors } = JSON.parse(readFileSync(join(root, "generated", target, "manifest.json"), "utf8"));
    const ids = processors.map(({ id }) => id);
    t.deepEqual(await page.locator(`select >> nth=0 >> [label="${target}"] option`).allTextContents(), ids);
    await pick(1, ids.at(-1));
    t.true((await column(1, ".text")).length > 0, target);
    t.is((await texts("h3")).at(-1), ids.at(-1));
    const edges = await page
      .locator("select, .result, .cell, td")
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().right));
    t.true(Math.max(...edges) <= 390, target);
  }
});
