// Which tdgen the extension starts.
import { mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { transformSync } from "esbuild";
import { scratch } from "../support/cli.js";

const { code } = transformSync(readFileSync("vscode/command-line.ts", "utf8"), { loader: "ts" });
const { findCommandLine } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

test("the setting goes before the workspace's tdgen, and that before the one on the path", (t) => {
  const [own, local, global] = ["app/own", "node_modules/tdgen", "lib/tdgen"].map((path) => `${path}/dist/cli/main.js`);
  const folder = realpathSync(scratch(t, { [own]: "", [local]: "", [global]: "" }));
  const [app, bin] = [join(folder, "app"), join(folder, "lib/bin")];
  mkdirSync(bin);
  symlinkSync(join(folder, global), join(bin, "tdgen"));
  t.is(findCommandLine("own", [app], bin), join(folder, own));
  t.is(findCommandLine("", [app], bin), join(folder, local));
  t.is(findCommandLine("", [], bin), join(folder, global));
  t.throws(() => findCommandLine("", [], app), {
    message: "there is no tdgen in the workspace or on the path; install it, or set tdgen.path",
  });
  t.throws(() => findCommandLine("none", [app], bin), {
    message: `the setting tdgen.path must name the folder of a built tdgen, but there is no ${app}/none/dist/cli/main.js`,
  });
});
