// The .vsix in a real VS Code: the code-server that CODE_SERVER names, or else the one on the path.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import test from "ava";
import { launchBrowser, visibleTexts } from "../support/browser.js";
import { root, scratch } from "../support/cli.js";

const program = process.env.CODE_SERVER ?? spawnSync("which", ["code-server"], { encoding: "utf8" }).stdout.trim();
const SETTINGS = {
  "workbench.startupEditor": "none",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
};
const example = (name) => readFileSync(join(root, "examples/toy", name), "utf8");

/** Installs the extension in a new profile, and gives the address of an editor that has it. */
async function startCodeServer(t, home) {
  execFileSync(process.execPath, ["scripts/vsix.js", join(home, "tdgen.vsix")], { cwd: root });
  // It comes with a Node of its own, and needs no marketplace.
  const env = { HOME: home, PATH: dirname(program) + delimiter + process.env.PATH, EXTENSIONS_GALLERY: "{}" };
  // Its launcher splits an argument at a space, so paths are relative.
  const profile = ["--user-data-dir", "data"];
  execFileSync(program, [...profile, "--install-extension", "tdgen.vsix"], { env, cwd: home });
  const flags = ["telemetry", "update-check", "workspace-trust", "proxy"].map((each) => `--disable-${each}`);
  const server = spawn(program, [...profile, ...flags, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
    env,
    cwd: home,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.teardown(() => process.kill(-server.pid, "SIGKILL") && once(server, "exit"));
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return address;
  }
  throw new Error("code-server did not start");
}

(program ? test : test.skip)("VS Code highlights, finds, describes, renames and checks", async (t) => {
  const home = scratch(t, {
    "data/User/settings.json": JSON.stringify(SETTINGS),
    "toy/tdgen.config.json": example("tdgen.config.json"),
    "toy/toy.td": `${example("toy.td")}include "patterns.td"\n`,
    "toy/patterns.td": example("patterns.td"),
  });
  mkdirSync(join(home, "toy/node_modules"));
  symlinkSync(root, join(home, "toy/node_modules/tdgen"));
  const address = await startCodeServer(t, home);
  const browser = await launchBrowser();
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => route.abort(),
  );
  await page.goto(`${address}?folder=${join(home, "toy")}`);
  const { keyboard } = page;
  const shown = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
  async function quickOpen(text, row) {
    await keyboard.press("Control+P");
    await page.locator(".quick-input-box input").fill(text);
    await shown(".quick-input-list .monaco-list-row.focused", row);
    await keyboard.press("Enter");
  }

  await page.getByRole("treeitem", { name: "toy.td" }).click();
  await shown(".view-line", "Inst<15-12>");
  // Until it is highlighted, a line is one span.
  await shown(".view-line span span", /^15$/);
  // The outline in the breadcrumbs shows that the server is up.
  await quickOpen(":45:7", "45");
  await shown(".monaco-breadcrumb-item", "XOR");
  await quickOpen("#Arithm", "Arithmetic");
  await shown(".statusbar-item", "Ln 33");
  await quickOpen(":45:7", "45");
  await shown(".statusbar-item", "Ln 45");
  await quickOpen(">Show or Focus Hover", "Hover");
  await shown(".monaco-hover", "Meaning of XOR");
  t.regex((await visibleTexts(page, ".monaco-hover"))[0], /\(set i16:\$dst, \(xor \$a, \$b\)\) toy1: xor \(RRR\)/);

  await keyboard.press("Escape");
  await keyboard.press("F2");
  await page.locator(".rename-input").fill("EOR");
  await keyboard.press("Enter");
  await shown(".view-line", /defm\sEOR/);
  await quickOpen("patterns.td", "patterns.td");
  await shown(".view-line", "Computes<EOR");

  await keyboard.press("Control+End");
  await keyboard.insertText("def Wrong : Missing;");
  await quickOpen(">Focus on Problems View", "Problems");
  await shown(".marker-message-line", "Missing");
  t.regex((await visibleTexts(page, ".marker-message-line"))[0], /^unknown class 'Missing'/);
});
