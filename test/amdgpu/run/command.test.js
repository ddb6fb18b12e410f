import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { main, scratch, tdgen } from "../../support/cli.js";
import { kernel, LOAD, SCALE, STORE } from "./kernel.js";

function launch(t, body, items, args, more = []) {
  const cwd = scratch(t, { "k.s": kernel(body) });
  t.is(tdgen(["asm", "--mcpu", "gfx900", "--format", "elf", "k.s", "-o", "k.o"], { cwd }).stderr, "");
  const sizes = ["--grid", `${items}`, "--group", `${items}`];
  return {
    cwd,
    ...tdgen(["run", "k.o", "--kernel", "k", ...sizes, ...args.flatMap((each) => ["--arg", each]), ...more], { cwd }),
  };
}

test("a kernel's typed buffers are printed and saved", (t) => {
  const { stdout, cwd } = launch(t, SCALE, 3, ["f32[]:1,-2,0.1,7", "f32:2"], ["--save", "0=out.bin"]);
  t.is(stdout, "0: f32[]:2,-4,0.2,7\n");
  t.deepEqual(readFileSync(join(cwd, "out.bin")), Buffer.from(Float32Array.of(2, -4, 0.2, 7).buffer));
});

test("waves share LDS across a barrier", (t) => {
  const body = `ds_write_b32 v1, v0\ns_barrier\nv_sub_u32 v3, 508, v1\nds_read_b32 v2, v3\ns_waitcnt lgkmcnt(0)\n${STORE}`;
  const reversed = Array.from({ length: 128 }, (_, at) => 127 - at);
  t.is(launch(t, body, 128, ["u32[128]", "u32:0"]).stdout, `0: u32[]:${reversed}\n`);
});

for (const [body, args, message] of [
  [
    SCALE,
    ["f32[3]", "f32:2"],
    "the load of 4 bytes at 0x11000000c is past the end of argument 0 (12 bytes at 0x110000000)",
  ],
  [
    "ds_write_b32 v1, v0 offset:500",
    ["u32[4]", "u32:0"],
    "the store of 4 bytes at 0x200 is past the end of LDS (512 bytes at 0x0)",
  ],
  [`${LOAD}\n${STORE}`, ["u32[4]", "u32:0"], "v2 is read before a wait covers its load, which is at 0x10000018"],
  ["v_mov_b32 v4, 0", ["u32[4]", "u32:0"], "v4 is beyond the 4 that the kernel's descriptor allots"],
  ["v_interp_p1_f32 v0, v1, attr0.x", ["u32[4]", "u32:0"], "V_INTERP_P1_F32_e32 has no semantics"],
  ["", ["u32[4]"], "'k' takes 2 arguments, not 1"],
  ["", ["u32[4]", "u64:0"], "argument 1 of 'k' must be a value of 4 bytes"],
  ["", ["u8[]:256", "u32:0"], "--arg: '256' is not a number of the type u8"],
])
  test(message, (t) => {
    const { stderr, stdout } = launch(t, body, 4, args);
    t.is(stderr.split("\n")[0].replace(/^.*?error: /, ""), message);
    t.is(stdout, "");
  });

test("a trace shows what each instruction changed", (t) => {
  const { stderr } = launch(t, SCALE, 1, ["f32[]:3", "f32:2"], ["--trace", "--stats"]);
  t.deepEqual(stderr.replaceAll(", 0x0", "").replace(/ +/g, " ").split("\n").slice(5), [
    "0x10000020 <k+0x20>: s_waitcnt vmcnt(0)",
    "0x10000024 <k+0x24>: v_mul_f32_e32 v2, s2, v2 v2 = [0x40c00000]",
    "0x10000028 <k+0x28>: global_store_dword v1, v2, s[0:1] memory[0x110000000] = 00 00 c0 40",
    "0x10000030 <k+0x30>: s_endpgm",
    "instructions: 9",
    "",
  ]);
});

const LOOP = "again: s_branch again";
const AT_LOOP = "  note: at 0x10000018 <again>: s_branch 65535\n";

test("--max-steps ends a loop", (t) => {
  t.like(launch(t, LOOP, 1, ["u32[1]", "u32:0"], ["--max-steps", "5000"]), {
    status: 1,
    stdout: "",
    stderr: `tdgen: error: stopped after 5000 instructions, which is the limit\n${AT_LOOP}`,
  });
});

test("Ctrl-C ends a loop", async (t) => {
  const { cwd } = launch(t, LOOP, 1, []);
  const options = "--kernel k --grid 1 --group 1 --arg u32[1] --arg u32:0 --trace".split(" ");
  const child = spawn(process.execPath, [main, "run", "k.o", ...options], { cwd });
  let tail = "";
  child.stderr.on("data", (text) => {
    tail = (tail + text).slice(-200);
  });
  await once(child.stderr, "data");
  child.kill("SIGINT");
  t.deepEqual(await once(child, "close"), [130, null]);
  t.regex(tail, /error: interrupted\n {2}note: at 0x100000\w\w <(k|again)/);
});

for (const size of [32, 64])
  test(`the code object says that its waves have ${size} lanes`, (t) => {
    const body = `v_mbcnt_lo_u32_b32 v2, -1, 0\nv_mbcnt_hi_u32_b32 v2, -1, v2\n${STORE}`;
    const cwd = scratch(t, { "k.s": kernel(body).replace("size: 64", `size: ${size}`) });
    tdgen(`asm --mcpu gfx1030 --mattr +wavefrontsize${size} --format elf k.s -o k.o`.split(" "), { cwd });
    const result = tdgen("run k.o --kernel k --grid 64 --group 64 --arg u32[64] --arg u32:0".split(" "), { cwd });
    t.like(result, { stderr: "", stdout: `0: u32[]:${Array.from({ length: 64 }, (_, item) => item % size)}\n` });
  });
