// Inputs of any size, for each kind of file that tdgen reads.
import { casesIn } from "../../test/amdgpu/support/cases.js";
import { shuffleFunction } from "../../test/hexagon/support/execute.js";
import { masks } from "../../test/hexagon/support/masks.js";
import { randomPrograms } from "../../test/hexagon/support/operations.js";
import { CASES as HEXAGON_CASES } from "../../test/hexagon/support/packets.js";
import { moduleOf, randomFunctions } from "../../test/isel/support/random-ir.js";
import { randomKernel } from "../../test/visa/support/random.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

/** Two generations of `count` instructions, with a pattern for each. Every third moves to another opcode. */
export const description = (count) => `
include "prelude.td"
include "prelude/patterns.td"
def : Target { let WordSize = 4; }
def Gen1 : SubtargetFeature<"gen1">;
def Gen2 : SubtargetFeature<"gen2">;
def : Processor<"big1", [Gen1]>;
def : Processor<"big2", [Gen2]>;
def Registers : RegisterFile<"r", 16>;
def Reg : RegisterClass<(add Registers)>;
def : Selection;
def Words : RegisterBank<"r", 32>;
def : CallingConv<"ccc", [Passing<Words, [0, 1]>], [Passing<Words, [0]>], [Passing<Words, !range(16)>]>;
class RRR<string name, bits<20> op> : Format<name, 32> {
  bits<4> dst; bits<4> a; bits<4> b;
  let Inst<31-12> = op; let Inst<11-8> = dst; let Inst<7-4> = a; let Inst<3-0> = b;
}
multiclass Operation<int number> {
  def "" : Instruction<"op" # number # " $dst, $a, $b", (outs Reg:$dst), (ins Reg:$a, Reg:$b)>;
  defvar self = !cast<Instruction>(NAME);
  defvar format = "F" # !div(number, 50);
  def _gen1 : RRR<format, number>, EncodingOf<self>, Requires<[Gen1]>;
  def _gen2 : RRR<format, !if(!eq(!mul(!div(number, 3), 3), number), !add(number, 3), number)>, EncodingOf<self>, Requires<[Gen2]>;
  def : Computes<self, [(set i32:$dst, (sub $a, (xor $b, !add(number, 1))))]>;
}
${lines(count, (index) => `defm OP${index} : Operation<${index}>;`)}`;

/** With a label every eight lines, and a branch to one of the next few. */
function program(count, statements, branch) {
  const statement = (index) =>
    index % 8 === 7 ? branch(Math.min(index + 9, count - 1) >> 3) : statements[index % statements.length];
  return lines(count, (index) => `${index % 8 === 0 ? `l${index >> 3}: ` : ""}${statement(index)}`);
}

function amdgpuAssembly(count) {
  const cases = ["scalar", "vector", "memory"].flatMap((kind) => casesIn(`${kind}-cases.txt`));
  const texts = cases.filter(([cpu]) => cpu === "gfx900").map(([, , text]) => text);
  return program(count, texts, (label) => `s_cbranch_scc0 l${label}`);
}

function hexagonAssembly(count) {
  const texts = HEXAGON_CASES.map(([text]) => text);
  return program(count, texts, (label) => `if (p0) jump l${label}`);
}

/** About half are out of reach, and relaxing them puts more out of reach. */
export const farBranches = (count) =>
  lines(count, (index) => `l${index}: if (p0) jump l${(index * 7919 + (count >> 1)) % count}`);

const named = ({ ir }, index) => ir.replace(/^(define .*?@)[^(]+/m, `$1f${index}`).replace(/^declare.*/gm, "");

/** For each target: a processor, and makers of assembly and of what `isel` reads, with the usual size of each. */
export const TARGETS = {
  amdgpu: {
    cpu: "gfx900",
    older: "gfx803",
    assembly: amdgpuAssembly,
    selected: { usual: 100, unit: "functions", make: (count) => moduleOf(randomFunctions(1, count)) },
  },
  hexagon: {
    cpu: "hexagonv68",
    older: "hexagonv66",
    assembly: hexagonAssembly,
    selected: { usual: 20, unit: "functions", make: (count) => randomPrograms(count, 1).map(named).join("\n") },
  },
  visa: {
    cpu: "dg2",
    older: "tgllp",
    assembly: (count) => randomKernel("dg2", count, 1),
    selected: { usual: 5000, unit: "lines", make: (count) => randomKernel("dg2", count, 1) },
  },
};

export const shuffles = (count) =>
  masks(count, 1)
    .map((each, index) => shuffleFunction(`f${index}`, each))
    .join("");
