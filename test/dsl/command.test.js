import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { scratch, tdgen } from "../support/cli.js";

const FILES = {
  "main.td": 'include "base.td"\n#ifdef EXTRA\ndef Extra : Base;\n#endif\n',
  "lib dir/base.td": "class Base { bits<2> b = {1, ?}; int big = 0x7fffffffffffffff; }\n",
  "bad.td": "def A : Missing;\n",
  "out.txt": "earlier",
};

test("-I, -D, -o and -d work as in llvm-tblgen", (t) => {
  const cwd = scratch(t, FILES);
  const { status, stdout } = tdgen(["records", "main.td", "-Ilib dir", "-DEXTRA", "-o", "out.txt", "-d", "out.d"], {
    cwd,
  });
  t.deepEqual([status, stdout], [0, ""]);
  t.regex(readFileSync(join(cwd, "out.txt"), "utf8"), /^def Extra \{\t\/\/ Base$/m);
  t.is(readFileSync(join(cwd, "out.d"), "utf8"), "out.txt: lib\\ dir/base.td\n");
});

test("--dump-json keeps all 64 bits of an integer", (t) => {
  const { stdout } = tdgen(["records", "-I", "lib dir", "-D", "EXTRA", "--dump-json"], {
    cwd: scratch(t, FILES),
    input: FILES["main.td"],
  });
  t.true(stdout.includes('"b":[null,1],"big":9223372036854775807'));
  t.deepEqual(JSON.parse(stdout)["!instanceof"], { Base: ["Extra"] });
});

test("the prelude is found, as it is by the other commands", (t) => {
  t.regex(tdgen(["records", "examples/toy/toy.td"]).stdout, /^def ADD_gen2 /m);
});

test("an error exits with 1 and leaves the output as it was", (t) => {
  const cwd = scratch(t, FILES);
  const { status, stderr } = tdgen(["records", "bad.td", "-o", "out.txt"], { cwd });
  t.is(status, 1);
  t.true(stderr.startsWith("bad.td:1:9: error: unknown class 'Missing'\n"));
  t.is(readFileSync(join(cwd, "out.txt"), "utf8"), "earlier");
});

test("a wrong call exits with 2, and overwrites no input", (t) => {
  const cwd = scratch(t, FILES);
  t.is(tdgen(["records", "main.td", "-I", "lib dir", "-o", "lib dir/base.td"], { cwd }).status, 2);
  t.is(tdgen(["records", "main.td", "-d", "out.d"], { cwd }).status, 2);
  t.is(readFileSync(join(cwd, "lib dir/base.td"), "utf8"), FILES["lib dir/base.td"]);
});
