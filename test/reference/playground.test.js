import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import test from "ava";
import { launchBrowser } from "../support/browser.js";
import { root } from "../support/cli.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const browser = await launchBrowser();
test.after.always(() => browser.close());

async function open(t) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 720 } });
  page.on("pageerror", (fault) => t.fail(fault.message));
  await page.route("**", async (route) => {
    const path = join(root, "dist", new URL(route.request().url()).pathname);
    await route.fulfill({ body: await readFile(path), contentType: TYPES[extname(path)] });
  });
  await page.goto("http://localhost/playground/index.html");
  const shows = (side, text) => page.locator("output").nth(side).getByText(text).first().waitFor();
  return { page, shows };
}

// The bytes are llvm-mc 22's.
test.serial("text and bytes are shown on both processors as they are typed", async (t) => {
  const { page, shows } = await open(t);
  await shows(0, "F4010141 FA000010");
  await shows(1, "F4004141 F8000010");
  if (process.env.UPDATE_EXPECTED) await page.screenshot({ path: join(root, "docs/playground.png") });
  await page.fill("textarea", "00 40 00 f4 00 00 00 00");
  await shows(0, "s_load_dword s0, s[0:1], s0 dlc");
  await shows(1, "s_load_b32 s0, s[0:1], s0 glc");
  await page.fill("textarea", "s_nop <b>3</b>");
  await shows(0, "1:7: error: expected a number");
  t.is(await page.locator("output b").count(), 0);
});

test.serial("every processor can be picked", async (t) => {
  const { page } = await open(t);
  const select = page.locator("select").first();
  for (const value of await select.locator("option").evaluateAll((options) => options.map((option) => option.value))) {
    await select.selectOption(value);
    await page.fill("textarea", `no_such_${value.replace(/\W/g, "_")}`);
    await page
      .locator("output")
      .first()
      .getByText(`no_such_${value.replace(/\W/g, "_")}`)
      .waitFor();
    t.regex(await page.locator("output").first().innerText(), /1:1: error/, value);
  }
});
