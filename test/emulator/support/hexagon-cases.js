// Hexagon assembly that tries one row: a packet with random operands, after what makes its addresses valid.
// Operands are in r0 to r7 and v0 to v7. r8, r9, v8 and v9 feed the packet's other instructions.

import { attempt } from "../../support/codec.js";
import { range } from "../../support/random.js";

/** Loads and stores go here. It is aligned for every addressing mode. */
export const SCRATCH = 0x800000;

const CONTROL = ["sa0", "lc0", "sa1", "lc1", "p3:0", "m0", "m1", "ugp", "gp", "cs0", "cs1"];
const TRIES = 2000;

function operandText(name, { below, pick }) {
  const pair = (file, low) => (file === "v" && !below(4) ? `v${low}:${low + 1}` : `${file}${low + 1}:${low}`);
  if (name === "n1") return "-1";
  if (name.startsWith("imm")) {
    const size = below(8) ? below(12) : 32;
    return String(((below(2 ** size) << below(4)) * (below(3) ? 1 : -1)) | 0);
  }
  if (name[0] === "C") return pick(name.length > 2 ? ["lc0:sa0", "lc1:sa1", "m1:0", "cs1:0"] : CONTROL);
  if (name[0] === "M") return `m${below(2)}`;
  const file = { N: "r", O: "v" }[name[0]] ?? name[0].toLowerCase();
  return name.length > 2 ? pair(file, 2 * below(4)) : file + below("pq".includes(file) ? 4 : 8);
}

/** Needs no linker. */
const targetIn = (register) => `loop1(1f,#0)\n${register} = sa1`;

/** Points the operands of an access into the scratch memory, and returns the instructions that set its registers. */
function addressing(syntax, operands, { below }) {
  const isVector = /vmem|vgather|vscatter/.test(syntax);
  const place = SCRATCH + (isVector ? below(256) : 8 * below(8));
  const point = (register, offset = 0) => `${register} = ##${(place - offset) | 0}`;
  const frame = (base) => [point(base), targetIn("r8"), "r9 = framekey", "r8 = xor(r8,r9)", `memw(${base}+#4) = r8`];
  const { Rs, Rt, Rx, Mu, imm } = operands;
  if (/allocframe\(\$Rx/.test(syntax)) return [point(Rx, -8)];
  if (/dealloc/.test(syntax)) return frame(Rs ?? "r30");
  if (/allocframe/.test(syntax)) return [point("r29", -8)];
  if (/(jump|call)r/.test(syntax)) return [targetIn(Rs ?? "r31")];
  if (/vgather|vscatter/.test(syntax)) {
    const low = Math.min(...(operands.Vv ?? operands.Vvv).match(/\d+/g));
    // QEMU 7.2 drops no lane that is outside the region.
    const mask = /Vv+\.h/.test(syntax) ? 0xfe00fe : /\)\.h/.test(syntax) ? 0xfe : 0xfc;
    const offsets = range(operands.Vv ? 1 : 2, (half) => `v${low + half} = vand(v${low + half},v9)`);
    return [`${Rt} = ##${SCRATCH}`, "r8 = #255", `${Mu} = r8`, `r8 = ##${mask}`, "v9 = vsplat(r8)", ...offsets];
  }
  const [, address] = /(?:mem\w*|dc\w+|icinva|l2fetch)\(([^)]*)/.exec(syntax) ?? [];
  if (address === undefined) return [];
  const [, base, index] = /^(?:\$(R\w)(?!<)\+?)?(?:\$(R\w)<<)?/.exec(address);
  const lines = index ? [`${operands[index]} = and(${operands[index]},#8)`] : [];
  if (/brev/.test(address)) return [`${Rx} = and(${Rx},##0x1e00)`, `${Rx}.h = #${SCRATCH >> 16}`];
  if (/circ/.test(address)) {
    const modifier = [`r8 = ${Mu}`, `r8 = and(r8,##${below(2) ? 0xf0fe0078 : 0xf7fe0078})`, `${Mu} = r8`];
    return [...modifier, `r8 = ##${SCRATCH}`, `cs${Mu[1]} = r8`, point(Rx)];
  }
  if (/gp/.test(address)) return [point("r8", imm), "gp = r8"];
  if (/r29/.test(address)) return [point("r29", imm)];
  if (base && base !== "Re") {
    const offset = /\+\+|<</.test(address) ? 0 : (imm ?? 0) * (isVector ? 128 : 1);
    return [...lines, point(operands[base], offset)];
  }
  operands[index ? "imm2" : "imm"] = String(place);
  // QEMU 7.2 adds gp to an absolute address.
  return [...lines, "r8 = #0", "gp = r8"];
}

/** QEMU 7.2 mistakes the sign of a zero product, zero times infinity, and infinities that cancel in :lib. */
function withoutOddFloats(syntax, { Rs, Rt, Rx }) {
  if (!/-= sfmpy|sfmpy.*:/.test(syntax)) return [];
  const addend = /:lib/.test(syntax) ? [`${Rx} = clrbit(${Rx},#24)`] : [];
  return [...addend, `${Rs} = setbit(${Rs},#23)`, `${Rt} = setbit(${Rt},#23)`];
}

/** What else the packet needs: the producers of new values, the readers of forwarded ones, or half of a duplex. */
function companions(syntax, operands, isHalf) {
  const [, predicate] = /(\$P\w|p0)\.new/.exec(syntax) ?? [];
  const { Ns, Nt, Os, Pv, Vd } = operands;
  const lines = [];
  if (predicate && !syntax.includes(";"))
    lines.push(isHalf ? "p0 = cmp.gt(r8,r9)" : `${operands[predicate.slice(1)]} = cmp.gt(r8,r9)`);
  if (Ns ?? Nt) lines.push(`${Ns ?? Nt} = r8`);
  if (Os) lines.push(`${Os} = v8`);
  // In QEMU 7.2, a forwarded load whose condition fails gives a stale value.
  if (/Vd\.(cur|tmp)/.test(syntax))
    lines.push(`${Pv ? `if (${syntax.includes("!") ? "!" : ""}${Pv}) ` : ""}v8 = ${Vd}`);
  if (/hist/.test(syntax)) lines.push("v1.tmp = vmem(r20+#0)");
  if (/vgather/.test(syntax)) lines.push("vmem(r20+#3) = vtmp.new");
  return isHalf ? [...lines, "r16 = r17"] : lines;
}

/** A branch goes to `1f`. `row` is one of the codec's rows or parts. */
export function caseOf(codec, [, , { text, layout }, record], random) {
  const syntax = text.replace(/[[\]]/g, "");
  const names = [...new Set(Array.from(syntax.matchAll(/\$(\w+)/g), ([, name]) => name))];
  for (let tries = 0; tries < TRIES; tries++) {
    const operands = Object.fromEntries(names.map((name) => [name, operandText(name, random)]));
    if (/(jump|call|loop\d\()(:\w+)? ?\$imm/.test(syntax)) operands.imm = "1f";
    const before = addressing(syntax, operands, random);
    const general = names.filter((name) => /^[RN]\w$/.test(name)).map((name) => operands[name]);
    if (before.length > 0 && new Set(general).size < general.length) continue;
    const filled = syntax.replace(/\$(\w+)/g, (_, name) => operands[name]);
    const packet = `{ ${[filled, ...companions(syntax, operands, layout.size === 2)].join("; ")} }`;
    const bytes = attempt(() => codec.assemble(`${packet}\n1:`).bytes);
    if (bytes && codec.decodePacket(bytes).instructions.some((each) => each.record === record))
      return [...before, ...withoutOddFloats(syntax, operands), packet].join("\n");
  }
  throw new Error(`no operands were found for ${record}`);
}

/** Packets and loops in which instructions affect one another. */
export const INTERACTIONS = [
  "{ r0 = r1; r1 = r0; r3:2 = combine(r2,r3) }",
  "{ p0 = cmp.gt(r0,r1); p0 = cmp.gtu(r2,r3); p0 = tstbit(r4,#3); if (p0.new) r5 = #7 }",
  "{ p0 = cmp.gt(r0,r1); if (p0.new) jump:t 1f; p0 = cmp.gtu(r8,r9) }",
  "{ if (p0) r0 = r1; if (!p0) r0 = r2; r3 = add(r4,r5):sat; r6 = sub(r4,r5):sat }",
  "{ if (p0) jump 1f; if (p1) jump 2f }\nr0 = #1\n2: r1 = #2",
  "{ if (p0) jump 1f; jump 2f }\nr0 = #1\n2: r1 = #2",
  "{ r0 = memw(r20+#0); memw(r20+#0) = r1 }",
  "{ memw(r20+#0) = r1; r0 = memh(r20+#2) }:mem_noshuf",
  "{ memw(r20+#0) = r1; memh(r20+#2) = r2 }",
  "r0 = memw_locked(r20)\nmemw_locked(r20,p0) = r1\nmemw_locked(r20,p1) = r2",
  "r1:0 = memd_locked(r20)\nmemd_locked(r20,p0) = r3:2",
  "r0 = and(r0,#7)\nloop0(2f,r0)\n2: { r1 = add(r1,r2); nop }:endloop0",
  "loop1(2f,#3)\n2: loop0(3f,#4)\n3: { r1 += mpyi(r1,r2); nop; nop }:endloop0:endloop1",
  "loop1(2f,#3)\n2: r1 = add(r1,r3)\n{ r1 += mpyi(r1,r2); nop; nop }:endloop1",
  "loop1(2f,#3)\nloop0(2f,#2)\n2: { r1 = add(r1,r3); nop }:endloop0\n{ loop0(2b,#4); nop; nop }:endloop1",
  ...range(
    3,
    (fill) => `r0 = and(r0,#7)\np3 = sp${fill + 1}loop0(2f,r0)\n2: { if (p3) r1 = add(r1,#1); nop }:endloop0`,
  ),
  "r0 = pc",
  "{ v0 = v1; v1 = v0; v3:2 = vcombine(v2,v3) }",
  "{ v0.cur = vmem(r20+#1); v1.w = vadd(v4.w,v5.w); v3:2.h = vadd(v1:0.h,v7:6.h) }",
  "{ v0.tmp = vmem(r20+#1); v1.w = vadd(v0.w,v5.w); vmem(r20+#1) = v1.new }",
];
