// Asks LLVM whether finished assembly lacks a wait or an idle cycle: it is turned into machine IR, and LLVM's own passes
// for waits and hazards run on that. They should find nothing to add.
import { tool } from "../../support/tools.js";
import { llvmOptions } from "./check-kernels.js";

const PASSES = "si-insert-waitcnts,post-RA-hazard-rec,amdgpu-wait-sgpr-hazards";
const IS_GUARD = /^S_(WAIT|NOP)/;
/** The passes know these by the name that all generations share, and the others by their flags. */
const SHARED_NAME =
  /^S_(WAIT|NOP|C?BRANCH|ENDPGM|(GET|SET|SWAP)(PC|REG)|BARRIER|DENORM)|^V_(\w+LANE_|DIV_FMAS|CNDMASK|ADDC|SUBB)|_(WB|INV)/;
const OLD_NAMES = [
  [/^V_ADD(C_CO|_CO_CI)/, "V_ADDC"],
  [/^V_SUB(B_CO|_CO_CI)/, "V_SUBB"],
  [/^V_SUB(BREV_CO|REV_CO_CI)/, "V_SUBBREV"],
  [/^V_DIV_FMAS_F\d+(_e64)?/, (name) => `${name.slice(0, 14)}_e64`],
  [/^S_WAIT_ALU/, "S_WAITCNT_DEPCTR"],
];
const NO_RESULT =
  /^S_(CMP|BITCMP|C?BRANCH|WAIT|NOP|ENDPGM|SETPC|SETREG|BARRIER|TRAP|SLEEP|\w+_MODE)|^V_CMP.*_e32|_(STORE|WRITE2?)_|^\w+_(WB|INV|GL\d)|ATOMIC(?!.*RTN)|^DS_(?!READ|LOAD|.*(RTN|PERMUTE|SWIZZLE))/;
const TWO_RESULTS = /^V_(\w+_CO_.*_e64|(ADDC|SUBB).*_e64|DIV_SCALE|MAD_(CO_)?[UI]64)/;

/**
 * A line for each instruction before which LLVM wants more than there is. It cannot judge GFX11's waves of 64, where it
 * waits after a mask's write whether or not a wait follows.
 */
export function missingWaits(id, assembly) {
  const target = llvmOptions(id);
  const listing = tool("llvm-mc-22", ["-triple=amdgcn-amd-amdhsa", ...target, "--show-inst"], assembly);
  const functions = readFunctions(listing);
  const isKernel = (name) => assembly.includes(`.amdhsa_kernel ${name}\n`);
  const ir = functions.map(
    ({ name }) => `  define ${isKernel(name) ? "amdgpu_kernel " : ""}void @${name}() { ret void }\n`,
  );
  const mir = `--- |\n${ir.join("")}...\n${functions.map((each) => machineFunction(each, isKernel(each.name))).join("")}`;
  const options = ["-mtriple=amdgcn-amd-amdhsa", ...target, `-run-pass=${PASSES}`, "-x", "mir", "-o", "-"];
  const bodies = tool("llc-22", options, mir)
    .split(/^body:.*/m)
    .slice(1);
  return functions.flatMap(({ name, blocks }, at) => {
    const code = blocks.flatMap((block) => block.code);
    const [ours, theirs] = [code.map(machineInstruction), bodies[at].split("\n...")[0].split("\n")].map(guardsOf);
    const guarded = code.filter(({ opcode }) => !IS_GUARD.test(opcode));
    if (ours.length !== theirs.length) return `${name} on ${id}: LLVM adds an instruction`;
    return guarded.flatMap(({ text }, index) =>
      ours[index] === theirs[index]
        ? []
        : `${name} on ${id}: #${index} '${text}' has [${ours[index]}], not [${theirs[index]}]`,
    );
  });
}

function readFunctions(listing) {
  const functions = [];
  const open = (label) => functions.at(-1).blocks.push({ label, code: [] });
  const ITEMS = /^([\w.$]+):|^\t(\w.*?) *; <MCInst #\d+ (\w+)(.*(?:\n +; +<.*)*)/gm;
  for (const [, label, text, real, rest] of listing.matchAll(ITEMS)) {
    if (label && !label.startsWith(".L")) functions.push({ name: label, blocks: [] });
    if (label) open(label);
    else {
      const renamed = OLD_NAMES.reduce((name, [now, old]) => name.replace(now, old), real);
      const opcode = SHARED_NAME.test(renamed)
        ? renamed.replace(/((?<=LANE_B32)_e(32|64))?(_(vi|gfx\w+))+$/, "")
        : real;
      const operands = Array.from(rest.matchAll(/<MCOperand (\w+):([^>]*)>/g), ([, kind, value]) => ({ kind, value }));
      functions.at(-1).blocks.at(-1).code.push({ text, opcode, operands });
      if (/^S_C?BRANCH|^S_(ENDPGM|SETPC)/.test(opcode)) open(undefined);
    }
  }
  for (const { blocks } of functions) {
    while (blocks.length > 0 && blocks.at(-1).code.length === 0) blocks.pop();
    const indexes = new Map(blocks.map(({ label }, at) => [label, at]));
    for (const { operands } of blocks.flatMap(({ code }) => code))
      for (const each of operands) each.block = indexes.get(each.value);
  }
  return functions.filter(({ blocks }) => blocks.length > 0);
}

/** LLVM finds each block's successors from its last instruction. */
function machineFunction({ name, blocks }, isKernel) {
  const body = blocks.map(
    ({ code }, at) => `  bb.${at}:\n${code.map((each) => `    ${machineInstruction(each)}\n`).join("")}`,
  );
  return `---\nname: ${name}\nmachineFunctionInfo: { isEntryFunction: ${isKernel} }\nbody: |\n${body.join("")}...\n`;
}

function machineInstruction({ text, opcode, operands }) {
  const given = operands.map(({ kind, value, block }) => {
    if (kind === "Reg") return `$${value.replace(/_(ci|vi|gfx\w+)$/, "").toLowerCase()}`;
    if (kind === "Imm" && /^S_[GS]ETREG/.test(opcode)) return BigInt.asIntN(16, BigInt(value));
    return block !== undefined ? `%bb.${block}` : kind === "Imm" ? value : "12345";
  });
  const results = given.splice(0, NO_RESULT.test(opcode) ? 0 : TWO_RESULTS.test(opcode) ? 2 : 1);
  const name = opcode === "S_SETPC_B64" && text.includes("s[30:31]") ? "S_SETPC_B64_return" : opcode;
  const unnamed = IS_GUARD.test(opcode) ? [] : implicitOperands(text, opcode);
  return `${results.length > 0 ? `${results.join(", ")} = ` : ""}${name} ${[...given, ...unnamed].join(", ")}`.trim();
}

/** LLVM's reader refuses too few, and those that may be too many here are in no hazard. */
function implicitOperands(text, opcode) {
  if (opcode.includes("SAVEEXEC")) return ["implicit-def $exec", "implicit-def $scc", "implicit $exec"];
  if (opcode.includes("BRANCH_EXEC")) return ["implicit $exec"];
  if (/^S_(BUFFER_)?LOAD/.test(opcode)) return [];
  if (opcode.startsWith("S_")) return ["implicit-def $scc", "implicit $scc", "implicit-def $mode", "implicit $mode"];
  if (/^V_(READ|WRITE)LANE/.test(opcode)) return [];
  if (!opcode.startsWith("V_")) return ["implicit $exec", "implicit $m0", "implicit $flat_scr"];
  const isShort = /_(e32|sdwa|dpp)/.test(opcode) && !opcode.includes("_e64");
  const writes = isShort && /^V_(CMP|\w+_CO_|ADDC|SUBB)/.test(opcode) && text.includes("vcc");
  const reads = (isShort && /^V_(CNDMASK|ADDC|SUBB)/.test(opcode)) || opcode.includes("DIV_FMAS");
  return [
    ...(writes ? ["implicit-def $vcc"] : []),
    "implicit $mode",
    ...(reads ? ["implicit $vcc"] : []),
    "implicit $exec",
  ];
}

/** For each instruction: the waits and idle cycles just before it. */
function guardsOf(lines) {
  const guards = [];
  let pending = [];
  for (const line of lines) {
    const [, opcode, operands] = line.match(/(?:^|= )\s*([A-Z]+_\w+) ?(.*)/) ?? [];
    // To gain time, LLVM may wait for loads at the end of the block before a loop. No branch needs that.
    if (/^ *bb\.\d|S_C?BRANCH/.test(line))
      pending = pending.filter((each) => !/^S_WAIT(CNT|_(LOAD|SAMPLE|BVH)CNT) /.test(each));
    if (opcode === undefined || opcode === "S_SENDMSG") continue;
    const number = Number(operands.match(/-?\d+$/)?.[0]) & 0xffff;
    if (opcode === "S_WAIT_LOADCNT_DSCNT") pending.push(`S_WAIT_LOADCNT ${number >> 8}`, `S_WAIT_DSCNT ${number & 63}`);
    else if (IS_GUARD.test(opcode)) pending.push(`${opcode} ${number}`);
    else {
      guards.push(pending.sort().join(", "));
      pending = [];
    }
  }
  return guards;
}
