// Wren, read with the Target.td that Debian ships, and compared with the encoder that llvm-tblgen makes of it.
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "ava";
import { loadCodecs } from "tdgen";
import { DEBIAN_INCLUDES, TBLGEN } from "../dsl/support/llvm.js";
import { differencesFromEmitter } from "../llvm-descriptions/support/llvm.js";
import { fixture, testWren } from "../llvm-descriptions/support/wren.js";

// Away from the stand-in for Target.td.
const folder = mkdtempSync(join(tmpdir(), "tdgen-wren-"));
const root = join(folder, "Wren.td");
copyFileSync(fixture("Wren.td"), root);
test.after.always(() => rmSync(folder, { recursive: true }));

testWren(test, root, [DEBIAN_INCLUDES]);

test("the fixed bits are llvm-tblgen's", async (t) => {
  const { wren2 } = await loadCodecs(root, { includeDirs: [DEBIAN_INCLUDES], mattr: "+tiny" });
  t.deepEqual(differencesFromEmitter(TBLGEN, ["-I", DEBIAN_INCLUDES, root], wren2), { compared: 12, differing: [] });
});
