// A RISC-V program that does every computing instruction on awkward operands, and writes a checksum for each.
import { range, xorshift } from "../../support/random.js";

const EDGES = [0, 1, -1, 31, 32, 0x7fffffff, -0x80000000, 0x8080, -0x7f81];
const each = (names, operands) => names.split(" ").map((name) => `${name} ${operands}`);

/** The operands are in a0 and a1, and the result is in a0. N is 12 bits, I is 6, S a shift, and s1 has room around it. */
const OPERATIONS = [
  ...each("add sub sll slt sltu xor srl sra or and mul mulh mulhsu mulhu div divu rem remu", "a0, a0, a1"),
  ...each("addi slti sltiu xori ori andi", "a0, a1, N"),
  ...each("addi andi", "a0, a0, I"),
  ...each("slli srli srai", "a0, a0, S"),
  ...each("beq bne blt bge bltu bgeu", "a0, a1, 1f; not a0, a0; 1:"),
  ...each("beqz bnez", "a1, 1f; not a0, a0; 1:"),
  ...each("lb lbu lh lhu lw", "a0, 1(s1)").map((load) => `sw a0, 0(s1); sw a1, 4(s1); ${load}`),
  ...each("sb sh sw", "a1, 1(s1)").map((store) => `sw a0, 0(s1); ${store}; lw a0, 0(s1)`),
  "sw a1, 8(sp); lw a0, 8(sp)",
  "li a0, I",
  "mv a0, a1",
  "lui a0, S",
  "lui a0, 0xfffff - S",
  "add zero, a0, a1; mv a0, zero",
  "addi sp, sp, -48; addi a0, sp, 4; addi sp, sp, 48; sub a0, a0, sp",
  "auipc a0, S; jal 1f; nop; 1: sub a0, a0, ra",
  "la a1, 1f; jalr a1, 1(a1); 2: not a0, a0; 1: la a2, 2b; sub a1, a1, a2; add a0, a0, a1",
  "la ra, 1f + 1; jalr ra; not a0, a0; 1: fence",
  "la a1, 1f + 1; jr a1; not a0, a0; 1: j 2f; li a0, 0; 2:",
];

export function operationsSource(seed, count) {
  const { below, pick } = xorshift(seed);
  const word = () => (below(4) ? pick(EDGES) : below(2 ** 32));
  const fill = { N: () => pick([-2048, 2047, -1, below(4096) - 2048]), I: () => below(64) - 32, S: () => below(32) };
  const once = (text, a, b) =>
    `li a0, ${a}; li a1, ${b}\n${text.replace(/\b[NIS]\b/g, (letter) => fill[letter]())}
    slli t0, s0, 5; add s0, s0, t0; add s0, s0, a0`;
  const bodies = OPERATIONS.map((text, index) => {
    const tries = [once(text, -0x80000000, -1), once(text, -7, 0), ...range(count, () => once(text, word(), word()))];
    return `li s0, 0\n${tries.join("\n")}\nsw s0, ${16 + 4 * index}(sp)`;
  });
  return `.globl _start\n_start: addi sp, sp, -1024; mv s1, sp\n${bodies.join("\n")}
    li a0, 1; addi a1, sp, 16; li a2, ${4 * OPERATIONS.length}; li a7, 64; ecall
    li a0, 0; li a7, 93; ecall\n`;
}

/** Pairs each operation with its checksum. */
export const checksumsIn = (output) => OPERATIONS.map((text, index) => [text, output.readUInt32LE(4 * index)]);
