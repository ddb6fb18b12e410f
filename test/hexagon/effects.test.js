// What Hexagon's instructions read and write, as the Programmer's Reference Manual gives their behaviour.
import test from "ava";
import { hexagonv68 as codec } from "tdgen/hexagon";

const FLAGS = ["loads", "stores", "branches", "calls", "returns", "isConditional"];
const names = (registers) =>
  registers.flatMap(({ file, index, count }) => Array.from({ length: count }, (_, at) => file + (index + at)));

function summary(text) {
  const effects = codec.effects(codec.parsePacket(text));
  const parts = [names(effects.reads).sort(), names(effects.writes).sort(), FLAGS.filter((flag) => effects[flag])];
  return parts.map((part) => part.join(" "));
}

for (const [text, ...expected] of [
  ["r0 = add(r1,r2):sat", "c8 r1 r2", "c8 r0", ""],
  ["if (p1) r0 = add(r1,r2)", "p1 r0 r1 r2", "r0", ""],
  ["r0 = memw(gp+#8)", "c11", "r0", "loads"],
  ["r0 = memw(##70000)", "", "r0", "loads"],
  ["r0 = memw(r1++#4:circ(m1))", "c13 c7 r1", "r0 r1", "loads"],
  ["memw(r1+#0) += r2", "r1 r2", "", "loads stores"],
  ["dckill", "", "", ""],
  ["call 64", "", "r31", "calls"],
  ["jumpr r31", "r31", "", "returns"],
  ["if (p0) jumpr r2", "p0 r2", "", "branches isConditional"],
  ["p0 = cmp.eq(r17,#1); if (p0.new) jump:t 8", "p0 r17", "p0", "branches isConditional"],
  ["allocframe(#8)", "c16 c17 r29 r30 r31", "r29 r30", "stores"],
  ["dealloc_return", "c17 r30", "r29 r30 r31", "loads returns"],
  ["loop1(8,r2)", "r2", "c2 c3", ""],
  ["{ r0 = memw(r29+#4); jumpr r31 }", "r29 r31", "r0", "loads returns"],
  ["{ r9 = #1; memw(r1+#0) = r9.new }", "r1 r9", "r9", "stores"],
  ["{ nop }:endloop1", "c2 c3", "c3", "branches isConditional"],
]) {
  test(text, (t) => t.deepEqual(summary(text), expected));
}

test("a branch has its target, and the start of a loop is no branch", (t) => {
  t.like(codec.effects(codec.parse("jump 0x40", 0x100)), { target: 0x140, fallsThrough: false });
  t.like(codec.effects(codec.parse("loop0(0x40,#2)", 0x100)), { target: undefined, fallsThrough: true });
});
