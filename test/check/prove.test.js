import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import test from "ava";
import { check, loadProver } from "tdgen";
import { SMALL } from "../isel/support/small.js";
import { root, scratch, tdgen } from "../support/cli.js";

const prover = await loadProver();
const describe = (t, rules) => scratch(t, { "t.td": `${SMALL}include "mine.td"`, "mine.td": rules });

/** The counterexample for one rule, or else what the summary says of it. */
function outcome(t, rules, options = { prover }) {
  const [{ message, notes }] = check(join(describe(t, rules), "t.td"), { ...options, only: "mine.td" });
  return notes?.[0]?.message ?? message;
}
const PROVED = "proved 1 of 1 pattern, only sampled 0, and could not check 0";
const RARE = "def : Rewrite<(seteq (mul i32:$a, 0x1e3779b1), 0x12345677), (i1 0)>;";
const COMPILER = 'include "prelude/compiler.td"\n';
const MEMORY = `
include "prelude/semantics.td"
def : Machine<i32>;
def : State<"r", 8, 32>;
def Mem : Memory<"memory", 32>;
def ST : Bits<20>, Instruction<"st $a, $b", (outs), (ins Reg:$a, Reg:$b)>, Performs<[(set (Mem $a), $b)]>;
def LD : Bits<21>, Instruction<"ld $d, $a", (outs Reg:$d), (ins Reg:$a)>, Performs<[(set $d, (Mem $a))]>;
`;

const MIRROR = `${MEMORY}
def LDM : Bits<22>, Instruction<"ldm $d, $a", (outs Reg:$d), (ins Reg:$a)>, Performs<[(set $d, (in_space 5, $a, (Mem (not $a))))]>;
def STM : Bits<23>, Instruction<"stm $a, $b", (outs), (ins Reg:$a, Reg:$b)>, Performs<[(in_space 5, $a, $b, (set (Mem (not $a)), $b))]>;
`.replace('"memory", 32>;', '"memory", 32> { let AddressSpaces = [0]; }');

test("a rule that is wrong for one input passes the samples, and not the proof", (t) => {
  t.is(outcome(t, RARE, {}), "checked 1 pattern, and could not check 0");
  const [, found] = /^with \$a = i32 (\w+), the source is i1 0x1 and the result is 0x0$/.exec(outcome(t, RARE));
  t.is(Math.imul(Number(found), 0x1e3779b1), 0x12345677);
});

test("the command ends with a summary, and fails only for a wrong rule", (t) => {
  const run = (rule) => tdgen(["check", "t.td", "--prove", "--only", "mine"], { cwd: describe(t, rule) });
  t.like(run("def : Rewrite<(add (and $a, $b), (or $a, $b)), (add $a, $b)>;"), {
    status: 0,
    stdout: "t.td: clean\n",
    stderr: `tdgen: note: ${PROVED}\n`,
  });
  t.like(run(RARE), { status: 1, stdout: "t.td: 1 finding (1 wrong-pattern)\n" });
});

test("without the solver's package, --prove says how to install it, and the samples still run", (t) => {
  const cwd = describe(t, RARE);
  for (const path of ["package.json", "dist/cli", "dist/chunks", "targets/prelude", "targets/prelude.td"])
    cpSync(join(root, path), join(cwd, "tdgen", path), { recursive: true });
  const run = (...args) =>
    spawnSync(process.execPath, ["tdgen/dist/cli/main.js", "check", "t.td", ...args], { cwd, encoding: "utf8" });
  t.like(run("--prove"), {
    status: 1,
    stderr: "tdgen: error: proofs need the Z3 solver, which is not installed: run npm install z3-solver\n",
  });
  t.like(run("--only", "mine"), { status: 0, stdout: "t.td: clean\n" });
});

test("the summary counts the rules without floats apart", (t) => {
  const rules =
    "def : Rewrite<(fadd f32:$a, 0x80000000), (same $a)>; def : Rewrite<(mul i32:$a, 3), (add $a, (shl $a, 1))>;";
  t.is(outcome(t, rules), "of those without floats, 1 of 1 are proved");
});

// Each has a right rule, and an edit that makes it wrong.
for (const [subject, rule, from, to] of [
  [
    "known bits",
    "def : Pat<(or i32:$a, $b), (XOR $a, $b), [(seteq (or (known_zeros $a), (known_zeros $b)), -1)]>;",
    "-1",
    "-2",
  ],
  ["sign bits", "def : Rewrite<(sra i32:$a, 30), (sra $a, 31), [(setult 1, (sign_bits $a))]>;", "setult", "setule"],
  [
    "a flag of the IR",
    "def : Rewrite<(setult (add:$s i32:$a, $b), $a), (i1 0), [(no_carry $s)]>;",
    "[(no_carry $s)]",
    "[]",
  ],
  ["poison", "def : Rewrite<(shl i32:$a, (and $n, 63)), (shl $a, (and $n, 31))>;", "(and $n, 31)", "$n"],
  [
    "an implicit result",
    "def : Pat<(i32 (zext (setult (add i32:$a, $b), $b))), (ADC (i32 0), (i32 0), (output (i32 (ADD $a, $b)), 1))>;",
    "setult",
    "setule",
  ],
  ["a store", `${MEMORY}def : Pat<(store i32:$v, i32:$p, 0, $align), (ST $p, $v)>;`, "(ST $p, $v)", "(ST $v, $p)"],
  [
    "a load",
    `${MEMORY}def : Pat<(i32 (load (add i32:$p, 4), 0, $align)), (LD (ADDI $p, 4))>;`,
    "(ADDI $p, 4)",
    "(ADDI $p, 8)",
  ],
  [
    "a load after a store",
    `${MEMORY}${COMPILER}def : Pat<(atomic_xchg i32:$v, i32:$p, 0, $order, $scope), (after (sequence (i32 (LD $p)):$old, (ST $p, $v)), $old)>;`,
    "$v)), $old)",
    "$v)), (LD $p))",
  ],
  [
    "an atomic operation",
    `${MEMORY}${COMPILER}def : Pat<(atomic_add i32:$v, i32:$p, 0, $order, $scope), (after (ST $p, (ADD (i32 (LD $p)):$old, $v)), $old)>;`,
    "(ADD (i32",
    "(XOR (i32",
  ],
  [
    "an atomic operation whose value is unused",
    `${MEMORY}${COMPILER}def : Pat<(one_use (atomic_xchg i32:$v, i32:$p, 0, $order, $scope)), (ST $p, $v)>;`,
    "(one_use (",
    "(same (",
  ],
  [
    "a load from a space that no memory holds",
    `${MIRROR}def : Pat<(i32 (load (add i32:$p, 4), 5, $align)), (LDM (ADDI $p, 4))>;`,
    "(ADDI $p, 4)",
    "(ADDI $p, 8)",
  ],
  [
    "a store to such a space",
    `${MIRROR}def : Pat<(store i32:$v, i32:$p, 5, $align), (STM $p, $v)>;`,
    "(STM $p, $v)",
    "(STM $v, $p)",
  ],
  [
    "a signed remainder",
    "def size : PatFrag<(ops node:$x), (smax $x, (sub 0, $x))>; def : Rewrite<(srem i32:$a, $b), (select (setlt $a, 0), (sub 0, (urem (size $a), (size $b))), (urem (size $a), (size $b)))>;",
    "(setlt $a, 0)",
    "(setlt $b, 0)",
  ],
  [
    "a narrow quotient",
    "def : Rewrite<(sdiv i16:$a, $b), (sext (sdiv (i8 (extract $a, 0)), (extract $b, 0))), [(setult 9, (sign_bits $a)), (setult 8, (sign_bits $b))]>;",
    "setult 9",
    "setult 8",
  ],
  [
    "lanes",
    "def v2i16 : VectorOf<2, i16>; def : Pat<(xor v2i16:$a, $b), (XOR $a, $b)>;",
    "(xor v2i16:$a, $b), (XOR",
    "(add v2i16:$a, $b), (ADD",
  ],
  ["floats", "def : Rewrite<(fadd f32:$a, 0x80000000), (same $a)>;", "0x80000000", "0"],
  [
    "a guarantee",
    'def fits : GuardHook<"./h.ts", "fits">; def : Guarantee<(fits $c), (setult $c, 16)>; def : Rewrite<(srl i32:$c, 4), (i32 0), [(fits $c)]>;',
    "16",
    "17",
  ],
  [
    "a definition",
    "def mean : BinaryNode; def : Definition<(mean $a, $b), (add (and $a, $b), (srl (xor $a, $b), 1))>; def : Rewrite<(mean i32:$a, 0), (srl $a, 1)>;",
    "(srl $a, 1)",
    "(sra $a, 1)",
  ],
]) {
  test(`a proof covers ${subject}`, (t) => {
    t.is(outcome(t, rule), PROVED);
    t.regex(
      outcome(
        t,
        rule.replace(from, () => to),
      ),
      /^with \$\w+ = .*, the source .* and the result /,
    );
  });
}

test("a rule that changes a space for a memory is unchecked, since the two may overlap", (t) => {
  const rule = `${MIRROR}def R : Pat<(i32 (load i32:$p, 0, $align)), (LDM $p)>;`;
  t.is(outcome(t, rule), "R is unchecked because an operation has no definition");
});

test("a hook that guarantees nothing leaves its rule unchecked", (t) => {
  const rule = 'def fits : GuardHook<"./h.ts", "fits">; def R : Rewrite<(srl i32:$c, 4), (i32 0), [(fits $c)]>;';
  t.is(outcome(t, rule), "R is unchecked because it calls a hook that guarantees nothing");
});

test("a description's own operation is not taken for the prelude's of that name", (t) => {
  const rule = "def held : BinaryNode; def R : Rewrite<(held i32:$a, 0), (same $a)>;";
  t.is(outcome(t, rule), "R is unchecked because an operation has no definition");
});

test("a rule whose guards never hold is not proved", (t) => {
  const rule = "def R : Rewrite<(ctpop i32:$a), (i32 99), [(seteq (mul $a, 2), 1)]>;";
  t.is(outcome(t, rule), "R is unchecked because it applies at no type that is tried");
  t.is(
    outcome(t, rule.replace("(mul $a, 2)", "(ctpop $a)").replace("1)]", "33)]")),
    "R is unchecked because its guards never hold",
  );
});

test("where the solver gives up, a rule is only sampled", (t) => {
  const rule = "def R : Rewrite<(add (and i32:$a, $b), (or $a, $b)), (add $a, $b)>;";
  t.is(outcome(t, rule, { prover: { solve: () => undefined } }), "R is only sampled because the solver gave up");
});

test("a solver's counterexample counts only if evaluating confirms it", (t) => {
  const rule = "def R : Rewrite<(add (and i32:$a, $b), (or $a, $b)), (add $a, $b)>;";
  t.is(outcome(t, rule, { prover: { solve: () => new Map() } }), "R is only sampled because the solver gave up");
});

test("a meaning that differs from the semantics is reported", (t) => {
  const folder = describe(t, `${MEMORY}def : Semantics<[MOV], [(set $d, (not $a))]>;`);
  t.like(check(join(folder, "t.td"), { prover, only: "MOV" })[0], {
    code: "wrong-meaning",
    message: "this meaning of MOV differs from its semantics",
  });
});
