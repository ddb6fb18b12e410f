// Runs instructions on one AMDGPU wave, with no kernel around them.
import semantics from "tdgen/amdgpu/semantics";
import { Emulator } from "tdgen/runtime/emulator";
import { codecOf } from "./ours.js";

const CODE = 0x1000;
/** Where the wave's 4 KiB of global memory is. It has as much LDS. */
const BUFFER = 2 ** 32;

/** `id` names a processor's module, and `code` is assembly or bytes. */
export async function newWave(id, code, { size = 4096, table = semantics } = {}) {
  const codec = await codecOf(id);
  const bytes = typeof code === "string" ? codec.assemble(code).bytes : code;
  const emulator = new Emulator(codec, table, { maxSteps: 1e6, processor: id });
  const [memory, lds] = [emulator.memory(), emulator.memory("LDS")];
  const end = CODE + bytes.length;
  memory
    .contents(memory.map({ name: "code", address: CODE, size: bytes.length, code: [{ start: CODE, end }] }))
    .set(bytes);
  emulator.code.end = end;
  const areas = [memory.map({ name: "the buffer", address: BUFFER, size }), lds.map({ name: "LDS", address: 0, size })];
  const thread = emulator.newThread(CODE);
  emulator.start(thread, 0);
  const wordsOf = ({ buffer, byteOffset, length }) => new Uint32Array(buffer, byteOffset, length / 4);
  return {
    emulator,
    thread,
    laneCount: emulator.processor.lanes.count,
    /** These three are views, which hold until the next run. */
    lanes: (index, count = 1, file = "v") => wordsOf(thread.bytes(file, index, count)),
    memory: () => wordsOf(memory.contents(areas[0])),
    lds: () => wordsOf(lds.contents(areas[1])),
    run() {
      thread.pc = CODE;
      while (emulator.run(thread) !== "halt");
      return this;
    },
  };
}
