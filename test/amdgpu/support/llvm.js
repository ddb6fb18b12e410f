// llvm-mc on many separate instructions at once.
import { askLlvmMc } from "../../support/tools.js";
import { toBytes, toCode } from "../../support/words.js";

const VARIANTS = { wave64: "+wavefrontsize64", true16: "+real-true16", fake16: "-real-true16" };

function ask(processor, option, ...exchange) {
  const [name, ...variants] = processor.split("_");
  const cpu = [`-mcpu=${name}`, ...variants.map((variant) => `-mattr=${VARIANTS[variant]}`)];
  return askLlvmMc(["-triple=amdgcn", ...cpu, option], ...exchange);
}

/** For each line, its `code` and the `text` that llvm-mc echoes, or undefined if it is refused or names a symbol. */
export function llvmAssemble(processor, lines) {
  const { answers, refusedBy } = ask(processor, "-show-encoding", lines, ".long 7", "\t.long\t7\n");
  const refused = refusedBy();
  return answers.map((answer, index) => {
    const match = /\t(.*?) *; encoding: \[(.*)\]/.exec(answer);
    if (match === null || refused.has(index) || /; +fixup /.test(answer)) return undefined;
    return { text: match[1], code: toCode(match[2].split(",").map(Number)) };
  });
}

/** For each line, its `record` and the register of each of its operands, or undefined if it is refused. */
export function llvmInstructions(processor, lines) {
  const { answers } = ask(processor, "-show-inst", lines, ".long 7", "\t.long\t7\n");
  return answers.map((answer) => {
    const record = /<MCInst #\d+ (\w+)/.exec(answer)?.[1];
    return (
      record && { record, operands: Array.from(answer.matchAll(/<MCOperand (?:Reg:(\w+))?/g), ([, name]) => name) }
    );
  });
}

/** For each piece of code, the text of its first instruction, or undefined if it has none. */
export function llvmDisassemble(processor, codes) {
  const group = (code) => `[${toBytes(code).join(" ")}]`;
  const { answers, refusedBy } = ask(
    processor,
    "-disassemble",
    codes.map(group),
    group("bf80dead"),
    "\ts_nop 0xdead\n",
  );
  const refused = refusedBy(/^<stdin>:(\d+):2: /gm);
  return answers.map((answer, index) => (refused.has(index) ? undefined : /^\t([a-z].*?) *$/m.exec(answer)?.[1]));
}
