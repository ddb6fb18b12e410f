import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import test from "ava";
import { loadCodecs, loadTarget } from "tdgen";
import { scratch } from "../support/cli.js";

const path = fileURLToPath(new URL("stack.td", import.meta.url));

test("another byte code needs only its description", async (t) => {
  const { jvm } = await loadCodecs(path);
  const text = "sipush -300\niload 5\niload 300\nnewarray int\nlookupswitch {1: 20, -1: 24} default 28\niadd\n";
  const { bytes } = jvm.assemble(text);
  const expected = "11fed4 1505 c415012c bc0a ab 0000001c 00000002 00000001 00000014 ffffffff 00000018 60";
  t.is(Buffer.from(bytes).toString("hex"), expected.replaceAll(" ", ""));
  t.is(jvm.disassemble(bytes), text);
  const wide = Uint8Array.of(0xc4, 0x15, 0, 5);
  t.is(jvm.disassemble(wide), ".byte 0xc4, 0x15, 0x00, 0x05 // iload 5\n");
  t.deepEqual(jvm.assemble(jvm.disassemble(wide)).bytes, wide);
});

test("a record that would lose bits is refused", (t) => {
  for (const [record, message] of [
    ['"x", (ascend 1, Local:$a)', /Inst has \$a, and the text leaves it out/],
    ['"x $b", (ascend 1)', /the text has \$b, and Inst has no such operand/],
    ['"x", (ascend 1, 300)', /300 does not fit in a field of 8 bits/],
    ['"x $a", (ascend 1, Unsigned<3>:$a)', /whole number of bytes/],
    ['"x $a", (ascend 1, Enum<["y"]>:$a)', /needs Sized<width>/],
    ['"x $a", (ascend Local:$a)', /starts with a constant byte/],
  ]) {
    const folder = scratch(t, { "bad.td": `${readFileSync(path, "utf8")}def X : ByteInstruction<${record}>;` });
    t.throws(() => loadTarget(join(folder, "bad.td")), { message });
  }
});
