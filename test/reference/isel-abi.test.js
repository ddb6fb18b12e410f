// Where arguments and results go. Our code and llc's start from the same registers, and must end with the same result.
import test from "ava";
import selectors from "tdgen/amdgpu/isel";
import { Interpreter } from "tdgen/runtime/isel";
import { llc } from "../isel/support/llvm.js";
import { functionsIn, NAMED } from "../isel/support/run.js";
import { range, seeded, xorshift } from "../support/random.js";

const PROCESSORS = ["gfx700", "gfx900", "gfx1200"];
const INTEGERS = [8, 16, 24, 32, 48, 64, 96, 128].map((bits) => `i${bits}`);
const POINTERS = [0, 1, 3, 4, 5, 6, 8].map((space) => `ptr addrspace(${space})`);
const SCALARS = [...INTEGERS, "half", "float", "double", ...POINTERS];
const VECTORS = [2, 3, 5].flatMap((lanes) =>
  ["i8", "i12", "i16", "i24", "i32", "i48", "i64", "half", "float", "double"].map((lane) => `<${lanes} x ${lane}>`),
);
const ALL_INPUTS = '"InitialPSInputAddr"="65535"';

/** The registers at the end. Each starts with a value of its own. */
function registersAfter(cpu, lines) {
  const random = xorshift(1);
  const machine = new Interpreter(selectors[cpu].patterns, { threads: 1, named: NAMED, garbage: () => 0n });
  for (const bank of "sv") for (let at = 0; at < 48; at++) machine.registers.set(bank + at, [random.bits(32)]);
  machine.registers.set("exec_lo", [1n]).set("exec_hi", [0n]);
  for (const line of lines.flatMap((each) => each.replace(/v_dual_(\w+)/g, "v_$1_e32").split(" :: ")))
    if (!/^s_(wait|nop|setpc|delay_alu)/.test(line)) machine.execute(line);
  return machine.registers;
}

/** Each case is `{ head, body, observe }`, where the last gives what to compare, from the registers. */
function compare(t, cases, prefix = "", ...options) {
  const texts = cases.map(({ head, body }, index) => `define ${head.replace("@f", `@f${index}`)} {\n${body}\n}\n`);
  for (const cpu of PROCESSORS) {
    const theirs = llc(cpu, prefix + texts.join(""), "-mattr=-real-true16", ...options);
    const differing = cases.filter(({ observe }, index) => {
      const ours = functionsIn(selectors[cpu].compile(prefix + texts[index]));
      const [actual, expected] = [ours, theirs].map((code) => registersAfter(cpu, code.get(`f${index}`)));
      return observe(actual) !== observe(expected);
    });
    t.deepEqual(
      differing.map(({ head }) => head),
      [],
      cpu,
    );
  }
}

const returning = (convention, parameters, attributes, body) => ({
  head: `${convention} i32 @f(${parameters}) ${attributes}`,
  body,
  observe: (registers) => registers.get(convention === "ccc" ? "v0" : "s0")[0],
});
const eachWay = (make) =>
  ["ccc", "amdgpu_ps"].flatMap((convention) => ["", "inreg"].flatMap((inreg) => make(convention, inreg)));

test("each type takes as many registers as in llc", (t) => {
  const after = (convention, inreg) => (type) =>
    returning(convention, `${type} ${inreg} %a, i32 ${inreg} %b`, ALL_INPUTS, "ret i32 %b");
  compare(
    t,
    eachWay((...way) => [...SCALARS, ...VECTORS].map(after(...way))),
  );
});

test("a narrow argument is taken to be extended only where llc does", (t) => {
  const cases = eachWay((convention, inreg) =>
    ["i8", "i16"].flatMap((type) =>
      ["zext", "sext"].map((op) =>
        returning(convention, `${type} ${inreg} %a`, "", `%r = ${op} ${type} %a to i32\nret i32 %r`),
      ),
    ),
  );
  for (const [attribute, op] of [
    ["zeroext", "zext"],
    ["signext", "sext"],
  ])
    cases.push(returning("ccc", `i16 ${attribute} %a`, "", `%r = ${op} i16 %a to i32\nret i32 %r`));
  compare(t, cases);
});

test("the last lane of a vector is where llc has it", (t) => {
  const LANES = { i8: "i8", i16: "i16", i32: "i32", i64: "i64", float: "i32", double: "i64" };
  const last =
    (convention, inreg) =>
    ([lane, integer]) => {
      const cast = { i32: "bitcast", i64: "trunc" }[integer] ?? "zext";
      const body = `%l = extractelement <3 x ${lane}> %a, i32 2\n%i = bitcast ${lane} %l to ${integer}
      %r = ${cast} ${integer} %i to i32\nret i32 %r`;
      return returning(convention, `i32 ${inreg} %z, <3 x ${lane}> ${inreg} %a`, ALL_INPUTS, body);
    };
  compare(
    t,
    eachWay((...way) => Object.entries(LANES).map(last(...way))),
  );
});

test("each type of result takes as many registers of each kind as in llc", (t) => {
  const observe = (registers) =>
    [12345n, 0x40000000n].map((marker) => [...registers].findLast(([, [value]]) => value === marker)[0]).join();
  const cases = ["ccc", "amdgpu_ps"].flatMap((convention) =>
    [...SCALARS, ...VECTORS].map((type) => ({
      head: `${convention} { ${type}, i32, float } @f()`,
      body: `ret { ${type}, i32, float } { ${type} poison, i32 12345, float 2.0 }`,
      observe,
    })),
  );
  compare(t, cases);
});

test("the attributes that do without an implicit argument free its registers", (t) => {
  const random = seeded(3);
  const things = `dispatch-ptr queue-ptr implicitarg-ptr dispatch-id workgroup-id-x workgroup-id-y workgroup-id-z
    cluster-id-x cluster-id-y cluster-id-z lds-kernel-id workitem-id-x`.split(/\s+/);
  const parameters = range(14, (at) => `i32 inreg %a${at}`).join(", ");
  const cases = range(60, () => {
    const attributes = things.filter(() => random(3) > 0).map((thing) => `"amdgpu-no-${thing}"`);
    return returning("ccc", parameters, attributes.join(" "), `ret i32 %a${random(14)}`);
  });
  compare(t, cases);
});

test("a pixel shader's inputs are where llc has them", (t) => {
  const random = seeded(4);
  const parameters = range(18, (at) => `i32 %a${at}`).join(", ");
  const cases = range(60, () => {
    const kept = random(2) ? `"InitialPSInputAddr"="${1 << random(16)}"` : "";
    return returning(
      "amdgpu_ps",
      parameters,
      kept,
      `%r = or i32 %a${random(18)}, %a${7 + random(11)}\n%s = xor i32 %r, %a${[11, 17][random(2)]}\nret i32 %s`,
    );
  });
  compare(t, cases);
});

for (const triple of ["amdgcn-mesa-mesa3d", "amdgcn-amd-amdpal"]) {
  test(`arguments are where llc has them for ${triple}`, (t) => {
    const cases = eachWay((convention, inreg) =>
      returning(convention, `i32 ${inreg} %a, i32 ${inreg} %b`, "", "ret i32 %b"),
    );
    compare(t, cases, `target triple = "${triple}"\n`, `-mtriple=${triple}`);
  });
}

test("fields and elements are at llc's offsets", (t) => {
  const types = [...SCALARS, ...VECTORS, "i1", "[3 x i24]", "{ i8, i128 }", "<{ i8, i64 }>", "<3 x i1>"];
  const offset = (type) => `%p = getelementptr { i8, ${type} }, ptr addrspace(3) null, i32 3, i32 1
    %r = ptrtoint ptr addrspace(3) %p to i32\nret i32 %r`;
  compare(
    t,
    types.map((type) => returning("ccc", "", "", offset(type))),
  );
});
