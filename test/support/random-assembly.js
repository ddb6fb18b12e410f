// Seeded random assembly programs that use every directive and operator.
import { range, xorshift } from "./random.js";

const OPERATORS = [
  "+",
  "-",
  "*",
  "/",
  "%",
  "<<",
  ">>",
  "&",
  "|",
  "^",
  "!",
  "==",
  "!=",
  "<>",
  "<",
  "<=",
  ">",
  ">=",
  "&&",
  "||",
];
const NUMBERS =
  "0 1 2 3 7 010 0b101 40 63 255 0x8000 0xffffffff 0x123456789 0xfffffffffffffff0 'a' '\\n' 5U 0x10ull".split(" ");
const STRING_PARTS = String.raw`a z \n \t \b \f \r \" \\ \0 \7 \12 \101 \1234 \x4 \x041 \X7e ; # é`.split(" ");
const SECTIONS = [
  ".a",
  ".text.f",
  ".rodata.k",
  ".data.rel.ro",
  ".data1",
  ".rodata1",
  ".init",
  ".fini",
  ".sdata",
  ".tdata",
  ".init_array",
  ".fini_array.5",
  ".preinit_array",
  ".note.x",
  ".notes",
  '"b c","aw"',
  '.c,"ax",@progbits',
  '.d,"aM",@progbits,4',
  '.e,"aMS",%progbits,1',
  '.f,"aG",@progbits,group,comdat',
  '.g,"aR"',
  '.h,"e"',
  '.i,"awT",@progbits',
  '.j,"a",@note',
];
const LABELS = ["a", "b", "c", ".Ld"];

/** `target` has the `halves` and `words` (data directives), `functions`, `symbols`, `suffixes` and `instructions` that are its own. */
export function randomProgram(seed, target) {
  const { below, pick } = xorshift(seed);
  const some = (item, separator = ", ") => range(1 + below(3), item).join(separator);
  const variables = [];
  const number = (depth = 2) => {
    const kind = depth === 0 ? below(3) : below(9);
    if (kind < 2) return pick(NUMBERS);
    if (kind === 2) return pick([...variables, ...target.symbols, "given"]);
    if (kind === 3) return `${pick(["-", "~", "+", "!"])}${number(depth - 1)}`;
    if (kind === 4) return `(${number(depth - 1)})`;
    if (kind === 5 && target.functions.length > 0) return `${pick(target.functions)}(${some(() => number(depth - 1))})`;
    const operator = pick(OPERATORS);
    const right = /<<|>>/.test(operator) ? below(operator === "<<" ? 8 : 64) : number(depth - 1);
    return `${number(depth - 1)} ${operator} ${/[/%]/.test(operator) ? `(${right} | 1)` : right}`;
  };
  const symbol = () => pick([...LABELS, "outside"]);
  const address = () => pick([symbol(), `${symbol()} + ${below(9)}`, `${symbol()} - .`, ".", ". + 4", "late"]);
  const string = () => `"${some(() => pick(STRING_PARTS), "")}"`;
  const named = () => pick(["a", "b", "c", "outside"]);
  const unplaced = [...LABELS];
  const assign = (spell) => () => {
    const [name, value] = [pick(["x", "y"]), number()];
    variables.push(name);
    return spell(name, value);
  };
  // Code must stay aligned: llvm-mc does not come back from padding part of a word.
  const whole = (text) => `${text}\n.balign 4, 0x55`;
  const masked = (bits) => () => `(${number()}) & ${2 ** bits - 1}`;
  let depth = 0;
  let unique = 0;
  let files = 0;
  const statements = [
    () => (unplaced.length > 0 ? `${unplaced.pop()}:` : ""),
    () => whole(`.byte ${some(masked(8))}`),
    () => whole(`${pick([".short", ".2byte", ...target.halves])} ${some(masked(16))}`),
    () => `${pick([".long", ".int", ".4byte", ...target.words])} ${some(pick([masked(32), address]))}`,
    () => `${pick([".quad", ".8byte"])} ${some(() => number(3))}`,
    () => `.long outside${pick(target.suffixes)}`,
    () => whole(`${pick([".ascii", ".asciz", ".string"])} ${some(string)}`),
    () => whole(`${pick([".zero", ".space", ".skip"])} ${below(9)}${pick(["", ", 7", ", -1"])}`),
    () => whole(`.fill ${below(4)}${pick(["", `, ${below(9)}`, `, ${below(9)}, ${pick([-1, 5, -128])}`])}`),
    () => `${pick([".align", ".balign", ".balignw", ".balignl"])} ${4 << below(3)}${pick([", 1", ", -2", ", 9, 4"])}`,
    () => `${pick([".p2align", ".p2alignw", ".p2alignl"])} ${below(6)}, ${pick([0, 3])}`,
    () => `.long 0\n.p2align ${below(7)}${pick(["", ",, 8"])}`,
    () => pick([".text", ".data", ".rodata", ".tdata", ".data\n.previous", ".bss\n.zero 8\n.previous"]),
    () => `.section ${pick(SECTIONS)}${pick(["", "\n.previous"])}`,
    () => `.section .u, "a", @progbits, unique, ${below(2)}`,
    () => {
      depth++;
      return `.pushsection ${pick(SECTIONS)}`;
    },
    () => (depth > 0 && depth-- ? `.popsection${pick(["", "\n.previous"])}` : ""),
    assign((name, value) => `${pick([".set", ".equ"])} ${name}, ${value}`),
    assign((name, value) => `${name} = ${value}`),
    () => `alias${unique} = ${pick(LABELS)}${pick(["", " + 4"])}\n.long alias${unique++}`,
    () => `${pick([".globl", ".global", ".weak", ".local"])} ${pick(["a", "b", "c"])}`,
    () => `${pick([".hidden", ".protected", ".internal", ".weak"])} ${named()}`,
    () => `.type ${named()}, ${pick(["@function", "@object", "%object", "@notype", "@tls_object"])}`,
    () => `.set other${unique}, outside + 4\n.long other${unique++}\n.no_dead_strip ${named()}`,
    () => `.size ${named()}, ${pick([below(99), "late"])}`,
    () =>
      `${pick([".comm", ".lcomm"])} common${unique}, ${1 + below(20)}${pick(["", ", 4", ", 8"])}\n.long common${unique++}`,
    () => pick([`.file "f${below(2)}.c"`, `.ident "v${below(9)}"`, `.addrsig\n.addrsig_sym ${named()}`]),
    () => {
      const name = `m${unique++}`;
      const body = String.raw`.long (\a) & 255, \b, \@, \+${"\n"}.ifnb \c${"\n"}.long \c${"\n"}.exitm${"\n"}.endif${"\n"}n\@\().x: .long 9`;
      const call = () => `${name} ${pick([`(${number(1)})`, "1 + 2 3", "b=4, a=given", '"1 + 1",, 5, 6', "2 -1"])}`;
      return `.macro ${name} a:req, b=7, c:vararg\n${body}\n.endm\n${some(call, "\n")}${pick(["", `\n.purgem ${name}`])}`;
    },
    () => {
      const name = `m${unique++}`;
      return `.altmacro\n.macro ${name} p, q\n.long p&0, q\n.endm\n${name} %${below(9)}+1, <1, 2>\n.noaltmacro`;
    },
    () =>
      `${pick([`.rept ${below(4)}`, ".irp i, 1, 2 3", ".irpc i, 407"])}\n.long \\+\n.irp j, 5\n.long \\j\n.endr\n.endr`,
    () => {
      const test = pick([
        `${pick([".if", ".ifeq", ".ifne", ".ifgt", ".ifge", ".iflt", ".ifle"])} ${number()}`,
        `${pick([".ifdef", ".ifndef"])} ${pick(["x", "a", "late", "given"])}`,
        `${pick([".ifc", ".ifnc"])} a b, ${pick(["a b", "ab"])}`,
        `${pick([".ifeqs", ".ifnes"])} "a", "${pick(["a", "b"])}"`,
      ]);
      return `${test}\n.long 1\n.if 0\n.err\n.endif\n.elseif ${number(1)}\n.long 2\n.else\n.long 3\n.endif`;
    },
    () => "1: .long 1b, 1f, 2f - 1b\n1:\n2: .long 1b",
    () =>
      `${pick([".float", ".double"])} ${some(() => pick(["1", "-0.1", "1e-40", "3.5e38", "0x1.8p3", "inf", "nan", `${below(2 ** 30)}e-${below(50)}`]))}`,
    () => whole(`${pick([".uleb128", ".sleb128"])} ${some(() => number())}, 4f - 3f\n3: .zero ${below(300)}\n4:`),
    () => `.org . + ${4 * below(4)}, 6\n.octa 0x${below(2 ** 30)}00112233445566778899`,
    () => {
      const rules = [
        "def_cfa 3, 8",
        "adjust_cfa_offset 400",
        "offset 70, -8",
        "rel_offset 5, 16",
        "restore 70",
        "register 1, 2",
        "escape 0, 0",
        "signal_frame",
      ];
      const step = () => `.fill ${pick([1, 70, 300])}, 4, 1\n.cfi_${pick(rules)}`;
      return `.pushsection .text\n.cfi_startproc\n${some(step, "\n")}\n.cfi_endproc\n.popsection`;
    },
    () => {
      const step = () =>
        `.loc ${files} ${below(40)} ${below(9)} ${pick(["", "is_stmt 0", "prologue_end", "discriminator 3"])}\n.long 0\n.zero ${4 * below(40)}`;
      files++;
      return `.file ${files} "${pick(["", "d/"])}f${files}.c"\n.pushsection .text\n${some(step, "\n")}\n.popsection`;
    },
    ...range(5, () => () => pick(target.instructions)({ below, pick, symbol })),
  ];
  const lines = range(2 + below(10), () => pick(statements)());
  // With an early label, llvm-mc does not move the nops of an alignment into the Hexagon packet before it.
  const text = [
    ".data",
    ".text",
    ".long 0",
    "first:",
    ...lines,
    ...unplaced.map((name) => `${name}:`),
    "late = 12",
    "",
  ].join("\n");
  return target.hasAssignments ? text : text.replace(/^(x|y|late|alias\d+) =/gm, ".set $1,");
}
