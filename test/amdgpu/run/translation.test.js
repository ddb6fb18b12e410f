// Semantics are typed when an instruction is first reached, so a mistake that only one form shows must be looked for.
import test from "ava";
import { xorshift } from "../../support/random.js";
import { codecOf } from "../support/ours.js";
import { newWave } from "../support/wave.js";

const SAMPLES = 400;
/** The values of the first source that announce DPP8, SDWA and DPP. */
const EXTENSIONS = [233, 234, 249, 250];

for (const cpu of ["gfx942", "gfx1030", "gfx1200"])
  test.serial(`random instructions translate on ${cpu}`, async (t) => {
    const codec = await codecOf(cpu);
    const { below, pick } = xorshift(18);
    const sparse = () => below(2 ** 32) & below(2 ** 32) & below(2 ** 32);
    const extended = (word) => pick([word, (word & -512) | pick(EXTENSIONS)]);
    const byRecord = new Map();
    while (byRecord.size < SAMPLES) {
      const first = (pick([below(2 ** 16), 0xc000 | below(2 ** 14)]) << 16) | (sparse() & 0xffff);
      const bytes = Buffer.from(Uint32Array.of(extended(first), extended(sparse()), sparse()).buffer);
      const instruction = codec.decode(bytes);
      if (instruction) byRecord.set(instruction.record, bytes.subarray(0, instruction.size));
    }
    const { emulator, thread } = await newWave(cpu, Buffer.concat([...byRecord.values()]));
    const mistakes = [];
    for (const { length } of byRecord.values()) {
      const next = thread.pc + length;
      try {
        emulator.step(thread);
      } catch ({ message, diagnostics }) {
        if (!diagnostics || message.includes("in the semantics of")) mistakes.push(message);
      }
      thread.pc = next;
    }
    t.deepEqual(mistakes, []);
  });
