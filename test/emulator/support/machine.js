import { loadCodecs, loadSemantics } from "tdgen";
import { Emulator, LinuxProcess, loadFlatBinary } from "tdgen/runtime/emulator";

/** Returns a function that loads assembly text as a flat binary. */
export async function machineOf(file, cpu, adapt = (codec) => codec) {
  const [codec, semantics] = [(await loadCodecs(file))[cpu], loadSemantics(file)];
  return (text, options) => {
    const emulator = new Emulator(adapt(codec), semantics, options);
    return { emulator, thread: loadFlatBinary(emulator, codec.assemble(text).bytes) };
  };
}

export const valuesOf = (thread, file, count) =>
  Array.from({ length: count }, (_, index) => Number(thread.get(file, index)));

/** What a Linux executable writes. It must exit with 0. */
export function outputOf(emulator, file) {
  const parts = [];
  const code = new LinuxProcess(emulator, file, { write: (_, bytes) => parts.push(Buffer.from(bytes)) }).run();
  if (code !== 0) throw new Error(`the program exited with ${code}`);
  return Buffer.concat(parts);
}
