// The set-up in docs/editing.md, in a real editor.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { main, scratch } from "../support/cli.js";

const DRIVER = `
local function wait(condition) assert(vim.wait(60000, condition, 50), "timed out") end
vim.cmd("edit toy.td")
wait(function() local _, client = next(vim.lsp.buf_get_clients(0)); return client and client.initialized end)
vim.fn.search("RI<8>")
local found = vim.lsp.buf_request_sync(0, "textDocument/definition", vim.lsp.util.make_position_params(), 60000)
io.write(vim.fn.getline(found[1].result.range.start.line + 1):sub(1, 8), "\\n")
vim.cmd("s/RI<8>/RI<16>/")
wait(function() return #vim.diagnostic.get(0) > 0 end)
io.write(vim.diagnostic.get(0)[1].message, "\\n")
`;

test("Neovim jumps to a definition, and shows an error in an unsaved buffer", (t) => {
  const cwd = scratch(t, {
    "init.lua": /```lua\n(.*?)```/s.exec(readFileSync("docs/editing.md", "utf8"))[1],
    "drive.lua": DRIVER,
    "toy.td": readFileSync("examples/toy/toy.td"),
    "bin/tdgen": `#!/bin/sh\nexec "${process.execPath}" "${main}" "$@"\n`,
  });
  chmodSync(join(cwd, "bin/tdgen"), 0o755);
  const env = { PATH: `${join(cwd, "bin")}:${process.env.PATH}`, HOME: cwd };
  const args = ["--headless", "-n", "-u", "init.lua", "-c", "luafile drive.lua", "-c", "qa!"];
  const { stdout, stderr } = spawnSync("nvim", args, { cwd, env, encoding: "utf8", timeout: 150_000 });
  t.regex(stdout, /^class RI\n.*16.*bits<4>/, stderr);
});
