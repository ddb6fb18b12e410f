import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** The Chromium that `CHROMIUM` names, or else the one on the path. */
export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** What a reader sees of each match, with its spaces tidied. */
export async function visibleTexts(page, selector) {
  const texts = await page.locator(`${selector} >> visible=true`).allInnerTexts();
  return texts.map((text) => text.replace(/\s+/g, " ").trim());
}
