// The options of `tdgen run` that launch a kernel, and what is printed and saved after it.
import type { KernelArgument, KernelLaunch } from "tdgen/amdgpu/run";
import { bitsOf, numberOf } from "../tools/semantics/floats.ts";
import { type ScalarType, scalarTypeNamed } from "../tools/semantics/scalar-types.ts";
import { readInput, refuseToOverwrite, writeOutput } from "./files.ts";
import { UsageError } from "./report.ts";

export interface KernelOptions {
  readonly kernel?: string;
  readonly grid?: string;
  readonly group?: string;
  readonly arg?: readonly string[];
  readonly save?: readonly string[];
}

/** An argument, with the type of its elements if it is a buffer that is printed. */
interface TypedArgument {
  readonly given: KernelArgument;
  readonly typeName?: string;
}

const TYPED = /^([iu](?:8|16|32|64)|f(?:16|32|64)|bf16)(?:\[(\d+)\]|(\[\])?:(.*))$/s;
const typeNamed = (name: string): ScalarType => scalarTypeNamed(name.replace("u", "i")) as ScalarType;

/** `finish` prints and saves the buffers. No buffer may be larger than `cap`. */
export function readLaunch(
  options: KernelOptions,
  path: string,
  cap: number,
): { launch: KernelLaunch; finish(): void } {
  const { kernel, grid, group } = options;
  if (kernel === undefined || grid === undefined || group === undefined)
    throw new UsageError("a kernel needs --kernel, --grid and --group");
  const args = (options.arg ?? []).map((text) => readArgument(text, cap));
  const saves = (options.save ?? []).map((text) => {
    const [, index, file] = /^(\d+)=(.+)$/s.exec(text) ?? [];
    if (file === undefined) throw new UsageError(`--save takes N=FILE, and '${text}' is not that`);
    const bytes = args[Number(index)]?.given;
    if (!(bytes instanceof Uint8Array)) throw new UsageError(`--save ${text}: argument ${index} is not a buffer`);
    refuseToOverwrite(file);
    return { bytes, file };
  });
  const finish = (): void => {
    for (const { bytes, file } of saves) writeOutput(file, (write) => write(bytes));
    if (saves.some(({ file }) => file === "-")) return;
    writeOutput(undefined, (write) => {
      for (const [index, { given, typeName }] of args.entries())
        if (typeName) write(`${index}: ${typeName}[]:${showElements(given as Uint8Array, typeName)}\n`);
    });
  };
  const sizes = { grid: readSizes("--grid", grid), group: readSizes("--group", group) };
  return { launch: { kernel, path, ...sizes, args: args.map(({ given }) => given) }, finish };
}

function readSizes(option: string, text: string): number[] {
  if (!/^\d+(,\d+){0,2}$/.test(text))
    throw new UsageError(`${option} takes X, X,Y or X,Y,Z, and '${text}' is not that`);
  return text.split(",").map(Number);
}

function readArgument(text: string, cap: number): TypedArgument {
  if (text.startsWith("@")) return { given: readInput(text.slice(1)).bytes };
  if (/^local:\d+$/.test(text)) return { given: { local: Number(text.slice("local:".length)) } };
  const [, typeName, count, brackets, list] = TYPED.exec(text) ?? [];
  if (typeName === undefined)
    throw new UsageError(`--arg '${text}' is not like u32:5, f32[]:1,2,3, f32[1024], @FILE or local:BYTES`);
  const size = typeNamed(typeName).bits / 8;
  if (count !== undefined) {
    if (Number(count) * size > cap)
      throw new UsageError(`--arg '${text}' is larger than the guest's cap of ${cap / 2 ** 20} MiB`);
    return { given: new Uint8Array(Number(count) * size), typeName };
  }
  const elements = list.split(",").map((each) => readElement(each.trim(), typeName));
  const bytes = Uint8Array.from({ length: elements.length * size }, (_, at) =>
    Number((elements[Math.floor(at / size)] >> BigInt(8 * (at % size))) & 0xffn),
  );
  return brackets ? { given: bytes, typeName } : { given: { value: bytes } };
}

function readElement(text: string, typeName: string): bigint {
  const type = typeNamed(typeName);
  if (type.fractionBits > 0) {
    if (/^[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf|nan)$/i.test(text))
      return bitsOf(Number(text.replace(/inf/i, "Infinity")), type);
  } else if (/^-?(\d+|0x[\da-f]+)$/i.test(text)) {
    const value = text.startsWith("-") ? -BigInt(text.slice(1)) : BigInt(text);
    if (value === (typeName.startsWith("u") ? BigInt.asUintN : BigInt.asIntN)(type.bits, value)) return value;
  }
  throw new UsageError(`--arg: '${text}' is not a number of the type ${typeName}`);
}

function showElements(bytes: Uint8Array, typeName: string): string {
  const type = typeNamed(typeName);
  const size = type.bits / 8;
  return Array.from({ length: bytes.length / size }, (_, index) => {
    const bits = bytes
      .subarray(index * size, (index + 1) * size)
      .reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
    if (type.fractionBits > 0) return showFloat(bits, type);
    return typeName.startsWith("u") ? bits : BigInt.asIntN(type.bits, bits);
  }).join(",");
}

/** With the fewest digits that give the same bits. */
function showFloat(bits: bigint, type: ScalarType): string {
  const number = numberOf(bits, type);
  if (!Number.isFinite(number)) return Number.isNaN(number) ? "nan" : number < 0 ? "-inf" : "inf";
  if (Object.is(number, -0)) return "-0";
  if (Number.isInteger(number) && Math.abs(number) <= 2 ** 24) return String(number);
  for (let digits = 1; ; digits++) {
    const shown = Number(number.toPrecision(digits));
    if (bitsOf(shown, type) === bits) return String(shown);
  }
}
