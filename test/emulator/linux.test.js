// Linux executables, from the command line and from the library.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import test from "ava";
import codec from "tdgen/hexagon/hexagonv67";
import semantics from "tdgen/hexagon/semantics";
import { DiagnosticError } from "tdgen/runtime";
import { Emulator, LinuxProcess } from "tdgen/runtime/emulator";
import { main, scratch, tdgen } from "../support/cli.js";
import { xorshift } from "../support/random.js";
import { DATA, executable } from "./support/hexagon-program.js";

const fileOf = (text) => executable(codec.assemble(text).bytes, Buffer.from("hello\n"), 4096);
const systemCall = (number) => `r6 = #${number}\ntrap0(#1)\n`;
const GREET = `{ r0 = #1; r1 = ##${DATA}; r2 = #6 }\n${systemCall(64)}`;
const EXIT = systemCall(93);

function run(t, text, options = [], input = "") {
  const { status, stdout, stderr } = tdgen(["run", ...options, "a"], { cwd: scratch(t, { a: fileOf(text) }), input });
  return { status, stdout, stderr };
}

test("a program reads, writes and gives its exit code", (t) => {
  const echo = `{ r0 = #0; r1 = ##${DATA}; r2 = #99 }\n${systemCall(63)}{ r2 = r0; r0 = #1 }\n${systemCall(64)}${EXIT}`;
  t.deepEqual(run(t, echo, [], "abc"), { status: 3, stdout: "abc", stderr: "" });
});

const map = (size, hint = 0) =>
  `r0 = ##${hint}\nr1 = ##${size}\n{ r2 = #3; r3 = #0x22; r4 = #-1; r5 = #0 }\n${systemCall(222)}`;

// The exit codes are those under qemu-hexagon.
for (const [what, text, status] of [
  [
    "memory that is unmapped can be mapped again, in any order, and holds zeros",
    `${map(2 ** 20)}{ r16 = r0; r17 = #0; r18 = #100 }
    1: ${map(2 ** 20)}r19 = r0
    r2 = memw(r19+#0)
    r17 = add(r17,r2)
    memw(r19+#0) = #1
    { r0 = r16; r16 = r19 }\n${systemCall(215)}r18 = add(r18,#-1)
    { p0 = cmp.eq(r18,#0); if (!p0.new) jump:t 1b }
    r0 = add(r17,#7)`,
    7,
  ],
  ["the address of a mapping is a hint", `${map(4096, DATA)}memw(r0+#0) = #9\nr0 = memw(r0+#0)`, 9],
  ["an empty mapping is EINVAL", `${map(0)}r0 = neg(r0)`, 22],
])
  test(what, (t) => void t.like(run(t, `${text}\n${EXIT}`, ["--memory", "32"]), { status, stderr: "" }));

test("a trace shows each packet and what it changed, up to the limit on steps", (t) => {
  const text = `r1 = ##${DATA}\n{ r0 = #258; memh(r1+#0) = r0.new }\n1: jump 1b`;
  t.deepEqual(run(t, text, ["--trace", "--stats", "--max-steps", "4"]), {
    status: 1,
    stdout: "",
    stderr: `0x10000: { r1 = ##7340032 }                             r1 = 0x700000
0x10008: { r0 = #258; memh(r1+#0) = r0.new }            r0 = 0x102, memory[0x700000] = 02 01
0x10010: { jump 0x0 }
instructions: 4
tdgen: error: stopped after 4 instructions, which is the limit
  note: at 0x10010: { jump 0x0 }
`,
  });
});

test("Ctrl-C stops a loop and says where it was", async (t) => {
  const child = spawn(process.execPath, [main, "run", join(scratch(t, { a: fileOf(`${GREET}1: jump 1b`) }), "a")]);
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  await once(child.stdout, "data");
  child.kill("SIGINT");
  t.deepEqual(await once(child, "close"), [130, null]);
  t.regex(stderr, /^tdgen: error: interrupted\n {2}note: at 0x100[0-9a-f]{2}: \{ .* \}\n$/);
});

for (const [text, options, message] of [
  [EXIT, ["--memory", "8"], "'a' leaves no room for a stack in 8 MiB of memory"],
  [
    "r0 = ##0x10000\nmemb(r0+#0) = r0",
    [],
    "the store of 1 byte at 0x10000 is to read-only memory\n  note: at 0x10008: { memb(r0+#0) = r0 }",
  ],
  [
    "r0 = ##0x100ffc0\nv0 = vmemu(r0+#0)",
    ["--memory", "16"],
    "the load of 16 bytes at 0x1010000 is past the end of the program (16777216 bytes at 0x10000)\n  note: at 0x10008: { v0 = vmemu(r0+#0) }",
  ],
  ["wait(r0)", [], "Y2_wait has no semantics\n  note: at 0x10000: { wait(r0) }"],
  [systemCall(56), [], "the description has no system call 56\n  note: at 0x10004: { trap0(#1) }"],
]) {
  test(
    message,
    (t) => void t.deepEqual(run(t, text, options), { status: 1, stdout: "", stderr: `tdgen: error: ${message}\n` }),
  );
}

test("the library steps a packet at a time", (t) => {
  const emulator = new Emulator(codec, semantics, { memoryCap: 2 ** 24 });
  const program = new LinuxProcess(emulator, fileOf(`{ r0 = #5; r1 = #7 }\n{ r0 = r1; r1 = r0 }\n${EXIT}`));
  const { thread } = program;
  const steps = [1, 2, 3, 4].map(() => [emulator.step(thread), thread.get("r", 0), thread.get("r", 1)]);
  t.deepEqual(steps, [
    [undefined, 5n, 7n],
    [undefined, 7n, 5n],
    [undefined, 7n, 5n],
    ["exit", 7n, 5n],
  ]);
  t.is(program.exitCode, 7);
});

test("a file with corrupt headers runs or gets a diagnostic", (t) => {
  const { below, pick } = xorshift(1);
  const HEADERS = 52 + 2 * 32;
  for (let round = 0; round < 300; round++) {
    const file = fileOf(GREET + EXIT);
    for (let count = 1 + below(3); count > 0; count--) file[below(HEADERS)] = pick([0, 1, 0x80, 0xff, below(256)]);
    const emulator = new Emulator(codec, semantics, { memoryCap: 2 ** 24, maxSteps: 100 });
    try {
      t.is(typeof new LinuxProcess(emulator, below(8) ? file : file.subarray(0, below(file.length))).run(), "number");
    } catch (failure) {
      t.true(failure instanceof DiagnosticError, `${file.subarray(0, HEADERS).toString("hex")}: ${failure.stack}`);
    }
  }
});
