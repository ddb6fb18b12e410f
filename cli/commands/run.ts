import { runInThisContext } from "node:vm";
import { runKernel } from "tdgen/amdgpu/run";
import { instantiate } from "../../generator/project/instantiate.ts";
import { SEMANTICS } from "../../generator/project/manifest.ts";
import { Emulator, LinuxProcess, loadFlatBinary, type SemanticsTable } from "../../tools/emulator/index.ts";
import { showRegister } from "../../tools/emulator/run/trace.ts";
import { type ElfFile, isElf, readElf } from "../../tools/index.ts";
import { tuneEngineForGuests } from "../engine.ts";
import { type InputFile, readInput } from "../files.ts";
import { type KernelOptions, readLaunch } from "../kernel-options.ts";
import { loadObjectCodec } from "../object-codec.ts";
import { findGenerated, loadCodec, needsMcpu, type ProcessorOptions, scriptOf } from "../processors.ts";
import { report, UsageError } from "../report.ts";
import { readSome, STDERR, STDOUT, writeAll, writeIfRead } from "../streams.ts";

interface RunArguments extends ProcessorOptions, KernelOptions {
  readonly trace?: boolean;
  readonly stats?: boolean;
  readonly maxSteps?: string;
  readonly memory?: string;
}

const INTERRUPTED = 130;
const PROGRESS_AFTER_MS = 3000;
const MOST_MIB = 2000;

export async function run(file: string, args: readonly string[], options: RunArguments): Promise<void> {
  const input = readInput(file);
  const elf = isElf(input.bytes) ? readElf(input.bytes, input.path) : undefined;
  if (!elf && options.mcpu === undefined) throw needsMcpu(input.path, "is not an ELF file");
  if (!elf && args.length > 0) throw new UsageError(`'${input.path}' is not an ELF file, so it takes no arguments`);
  const progress = new RunProgress();
  const emulator = await loadEmulator(input, elf, options, progress);
  const { kernel, grid, group, arg, save } = options;
  const hasKernels = elf !== undefined && (emulator.codec.instructionSet.dialect?.records ?? []).length > 0;
  if (!hasKernels && (kernel ?? grid ?? group ?? arg ?? save) !== undefined)
    throw new UsageError(`'${input.path}' is not a code object, so it has no kernels`);
  if (hasKernels && args.length > 0) throw new UsageError("each of a kernel's arguments follows --arg");
  if (!hasKernels) tuneEngineForGuests();
  try {
    process.exitCode = interruptibly(() => {
      if (!hasKernels) return elf ? runExecutable(emulator, input, args, progress) : runFlat(emulator, input);
      const { launch, finish } = readLaunch(options, input.path, emulator.memoryCap);
      runKernel(emulator, input.bytes, launch);
      progress.clear();
      finish();
      return 0;
    });
  } catch (failure) {
    if ((failure as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw failure;
    progress.clear();
    report(emulator.fault("interrupted", progress.address).diagnostics);
    process.exitCode = INTERRUPTED;
  } finally {
    progress.clear();
    if (options.stats) writeIfRead(STDERR, `instructions: ${emulator.instructions}\n`);
  }
}

async function loadEmulator(
  { path }: InputFile,
  elf: ElfFile | undefined,
  options: RunArguments,
  progress: RunProgress,
): Promise<Emulator> {
  const maxSteps = wholeNumber("--max-steps", options.maxSteps, Number.MAX_SAFE_INTEGER);
  const mebibytes = wholeNumber("--memory", options.memory, MOST_MIB);
  const loaded = elf && (await loadObjectCodec(elf, path, options));
  const codec =
    loaded?.variants.get(options.kernel ?? "") ?? loaded?.codec ?? (await loadCodec(options.mcpu ?? "", options));
  const feature = loaded?.stated.get(options.kernel ?? "");
  const mattr = feature ? [options.mattr ?? [], `+${feature}`].flat().join(",") : options.mattr;
  const { target, processor } = await findGenerated(codec.instructionSet.name, { ...options, mattr });
  if (!target.manifest.runs) throw new UsageError(`the description of ${processor.name} has no semantics`);
  return new Emulator(codec, instantiate<SemanticsTable>(await scriptOf(target, SEMANTICS)), {
    processor: processor.id,
    maxSteps,
    memoryCap: mebibytes && mebibytes * 2 ** 20,
    trace: options.trace ? (line) => writeAll(STDERR, `${line}\n`) : undefined,
    progress: (instructions, address) => progress.note(instructions, address),
  });
}

function wholeNumber(option: string, text: string | undefined, most: number): number | undefined {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > most)
    throw new UsageError(`${option} takes a whole number from 1 to ${most}, and '${text}' is not one`);
  return Number(text);
}

function runExecutable(
  emulator: Emulator,
  { bytes, path }: InputFile,
  args: readonly string[],
  progress: RunProgress,
): number {
  const write = (descriptor: number, output: Uint8Array): void => {
    progress.clear();
    writeAll(descriptor, output);
  };
  return new LinuxProcess(emulator, bytes, { path, args, write, read: readSome }).run();
}

/** Its result is in its registers, so those that are not zero are printed. */
function runFlat(emulator: Emulator, { bytes }: InputFile): number {
  const thread = loadFlatBinary(emulator, bytes);
  // With one thread, there is nothing to wait for at a pause.
  while (emulator.run(thread) !== "halt");
  for (const layout of emulator.processor.files.values()) {
    for (let index = 0; index < layout.count; index++)
      if (thread.bytes(layout.file, index).some(Boolean))
        writeAll(STDOUT, `${showRegister(emulator.processor, thread, layout, index)}\n`);
  }
  return 0;
}

/** Only a script that the engine runs for itself can be stopped by Ctrl-C and leave the process alive. */
function interruptibly(work: () => number): number {
  const name = "tdgenRun";
  Object.assign(globalThis, { [name]: work });
  return runInThisContext(`${name}()`, { breakOnSigint: true, displayErrors: false });
}

/** On a terminal, a long run shows how far it is. */
class RunProgress {
  address = 0;
  private due = Date.now() + PROGRESS_AFTER_MS;
  private isShown = false;

  note(instructions: number, address: number): void {
    this.address = address;
    if (Date.now() < this.due || !process.stderr.isTTY) return;
    this.due = Date.now() + 500;
    this.isShown = true;
    writeIfRead(STDERR, `\r${Math.round(instructions / 1e6)} million instructions...`);
  }

  clear(): void {
    if (this.isShown) writeIfRead(STDERR, "\r\x1b[K");
    this.isShown = false;
    this.due = Date.now() + PROGRESS_AFTER_MS;
  }
}
