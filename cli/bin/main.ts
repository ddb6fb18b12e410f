// The command line's grammar. A command's code is loaded only when it runs.
import { Command, CommanderError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { reportFailure, UsageError } from "../report.ts";
import { STDERR, STDOUT, writeIfRead } from "../streams.ts";

const program = new Command("tdgen")
  .description("Generate encoders, decoders and instruction selectors from TableGen descriptions.")
  .version(manifest.version)
  .configureOutput({ writeOut: (text) => writeIfRead(STDOUT, text), writeErr: (text) => writeIfRead(STDERR, text) })
  .hook("preAction", (_, action) => refuseIdleOptions(action))
  .hook("postAction", (_, action) => exitAtOnce(action))
  .exitOverride();

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const joinFeatures = (value: string, earlier?: string): string => (earlier ? `${earlier},${value}` : value);

/** These run generated code, and read .td files only with --td. */
const RUNS_GENERATED_CODE = ["asm", "disasm", "explain", "isel", "run"];

/** An option that would do nothing is a mistake. */
function refuseIdleOptions(action: Command): void {
  const { td, define, includeDir } = action.opts<{ td?: string; define?: string[]; includeDir?: string[] }>();
  const name = action.name();
  const hint = name === "asm" ? "; for a symbol of the assembly text, use --defsym NAME=VALUE" : "";
  if (td === undefined && RUNS_GENERATED_CODE.includes(name)) {
    if (define) throw new UsageError(`-D defines a macro for .td files, and needs --td${hint}`);
    if (includeDir && name !== "asm") throw new UsageError("-I names a folder of .td files, and needs --td");
  }
  const malformed = define?.find((macro) => !/^[a-z_]\w*$/i.test(macro));
  if (malformed !== undefined) throw new UsageError(`-D takes a macro's name, and '${malformed}' is not one${hint}`);
}

/** These have written everything by now, and need not wait for the engine to finish optimising and to free its heap. */
function exitAtOnce(action: Command): void {
  const name = action.name();
  if (RUNS_GENERATED_CODE.includes(name)) process.exit();
  // A signal that came while files were replaced is heard between these two turns of the loop.
  if (["records", "gen"].includes(name) && !action.opts().watch) setImmediate(() => setImmediate(process.exit));
}

/** A command that can read `.td` files. */
function command(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("-I, --include-dir <dir>", "search this folder for included files", collect)
    .option("-D, --define <name>", "define a preprocessor macro", collect);
}

/** A command that works on one of a description's processors. */
function processorCommand(name: string, description: string): Command {
  return command(name, description)
    .option("--td <file>", "use this description, generated in memory")
    .option("--mattr <features>", "pick a variant of the processor, as in +feature,-other", joinFeatures);
}

command("gen", "generate TypeScript for a description, or for every target in tdgen.config.json")
  .argument("[file]", "a root .td file")
  .option("-o, --output <dir>", "the folder to generate the file's code in")
  .option("--mcpu <cpu>", "generate only this processor", collect)
  .option("--mattr <features>", "change the features of LLVM's processors, as in +m,-c", joinFeatures)
  .option("--check", "write nothing, and fail if the generated code is out of date")
  .addOption(
    new Option("--watch", "generate again after each edit, and show what it changed").conflicts([
      "check",
      "mcpu",
      "mattr",
    ]),
  )
  .action(async (file, options) => (await import("../commands/gen.ts")).run(file, options));

command("check", "report every fault and doubtful encoding in a description, or in every target in tdgen.config.json")
  .argument("[file]", "a root .td file")
  .option("--mattr <features>", "change the features of LLVM's processors, as in +m,-c", joinFeatures)
  .option("--allow <finding>", "leave out the findings of this name", collect)
  .option("--prove", "prove the patterns with the Z3 solver, and not only sample them")
  .option("--only <text>", "check only the patterns with this in their name or file, and list those that fall short")
  .addOption(
    new Option("--without-semantics <cpu>", "list the instructions of this processor that have no semantics").conflicts(
      ["allow", "prove", "only"],
    ),
  )
  .action(async (file, options) => (await import("../commands/check.ts")).run(file, options));

processorCommand("asm", "assemble text into bytes")
  .argument("[file]", "assembly text (default: standard input)")
  .option("--mcpu <cpu>", "the processor (a directive in the text may name it)")
  .option("-o, --output <file>", "write to this file")
  .addOption(new Option("--format <format>", "bin with -o, and hex without, by default").choices(["hex", "bin", "elf"]))
  .option("--defsym <name=value>", "define a symbol as an integer", collect)
  .option("--base <address>", "where plain bytes are loaded, which makes labels absolute")
  .action(async (file, options) => (await import("../commands/asm.ts")).run(file, options));

processorCommand("disasm", "disassemble an ELF file, a HIP library or plain bytes")
  .argument("[file]", "code (default: standard input)")
  .option("--mcpu <cpu>", "the processor (an ELF file names its own)")
  .option("-o, --output <file>", "write to this file")
  .option("--hex", "read bytes written in hex")
  .addOption(new Option("--raw", "read plain bytes, even if they start as an ELF file does").conflicts("hex"))
  .option("--listing", "add addresses and bytes")
  .option("--bundle <number>", "which of a HIP library's offload bundles to read")
  .action(async (file, options) => (await import("../commands/disasm.ts")).run(file, options));

processorCommand("diff", "show how the encodings of processors, or of saved tables, differ")
  .argument("[sides...]", "two processors, or files from `tdgen table`; with more, a matrix is added")
  .addOption(
    new Option("--code <file>", "list only what must change in this assembly file or code object").conflicts([
      "since",
      "only",
    ]),
  )
  .option("--defsym <name=value>", "with --code, define a symbol as an integer", collect)
  .option("--since <revision>", "compare the working tree with a git revision, for these processors or all")
  .option("--only <glob>", "compare only instructions or formats with such a name", collect)
  .addOption(
    new Option("--format <format>", "the kind of report").choices(["text", "json", "markdown", "html"]).default("text"),
  )
  .option("--all", "list every change, however long the report gets")
  .option("-o, --output <file>", "write to this file")
  .option("--exit-code", "exit with 1 if there are differences")
  .action(async (sides, options) => (await import("../commands/diff.ts")).run(sides, options));

processorCommand("table", "save a processor's encoder table, which diff takes in place of a processor")
  .requiredOption("--mcpu <cpu>", "the processor")
  .option("-o, --output <file>", "write to this file")
  .action(async (options) => (await import("../commands/table.ts")).run(options));

processorCommand("explain", "draw the fields of an instruction, given as text or as bytes in hex")
  .argument("[instruction...]", "such as 's_nop 3' or '03 00 80 bf' (default: standard input)")
  .requiredOption("--mcpu <cpu>", "the processor")
  .addOption(new Option("--format <format>", "the kind of output").choices(["text", "json"]).default("text"))
  .action(async (words, options) => (await import("../commands/explain.ts")).run(words, options));

processorCommand("isel", "select instructions for functions in LLVM IR, or lower a byte code")
  .argument("[file]", "LLVM IR text, or a byte code's text or binary (default: standard input)")
  .requiredOption("--mcpu <cpu>", "the processor")
  .option("-o, --output <file>", "write to this file")
  .addOption(new Option("--format <format>", "write assembly, or an object file").choices(["asm", "elf"]))
  .option("--explain", "show the file and line of the pattern that chose each instruction")
  .option("--print-after <pass>", "show each function on standard error, as it is after this pass")
  .option("--keep-unmatched", "pass on, marked, a byte code's instructions that no rule matches")
  .action(async (file, options) => (await import("../commands/isel.ts")).run(file, options));

processorCommand("run", "run a static Linux executable, a GPU kernel, or plain bytes")
  .argument("<file>", "the program")
  .argument("[arguments...]", "its arguments, after -- if any starts with -")
  .option("--mcpu <cpu>", "the processor (an ELF file names its own)")
  .option("--kernel <name>", "launch this kernel of a code object")
  .option("--grid <x,y,z>", "how many work-items there are")
  .option("--group <x,y,z>", "how many are in a work-group")
  .option("--arg <spec>", "the kernel's next argument: u32:5, f32[]:1,2,3, f32[1024], @FILE or local:BYTES", collect)
  .option("--save <n=file>", "write the buffer of argument N, counted from 0", collect)
  .option("--trace", "show each instruction and what it changed")
  .option("--stats", "show how many instructions ran")
  .option("--max-steps <count>", "stop with an error after so many instructions")
  .option("--memory <MiB>", "the most memory that the guest may have (default: 512)")
  .action(async (file, args, options) => (await import("../commands/run.ts")).run(file, args, options));

command("records", "print the records that a .td file defines")
  .argument("[file]", "a .td file (default: standard input)")
  .option("-o, --output <file>", "write to this file")
  .option("-d, --depfile <file>", "write a Make rule that lists the included files")
  .addOption(new Option("--dump-json", "print JSON, in llvm-tblgen's schema").conflicts("nullBackend"))
  .option("--null-backend", "evaluate everything and print nothing")
  .action(async (file, options) => (await import("../commands/records.ts")).run(file, options));

program
  .command("lsp")
  .description("run the language server for .td files")
  .option("--stdio", "talk on standard input and output, which is the default")
  .option("--clientProcessId <pid>", "exit when this process does")
  .action(async () => (await import("../../lsp/server.ts")).serve(process.stdin, process.stdout));

program.parseAsync().catch((failure: unknown) => {
  process.exitCode = failure instanceof CommanderError ? (failure.exitCode === 0 ? 0 : 2) : reportFailure(failure);
});
