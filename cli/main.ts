#!/usr/bin/env node
// The command line's grammar. A command's code is loaded only when it runs.
import { createRequire } from "node:module";
import type * as Commander from "commander";
import { reportFailure } from "./report.ts";

// Commander is CommonJS, which loads faster through require than through import.
const { Command, CommanderError, Option }: typeof Commander = createRequire(import.meta.url)("commander");

const program = new Command("tdgen")
  .description("Generate encoders, decoders and instruction selectors from TableGen descriptions.")
  .exitOverride();

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A command that can read `.td` files. */
function command(name: string, description: string): Commander.Command {
  return program
    .command(name)
    .description(description)
    .option("-I, --include-dir <dir>", "search this folder for included files", collect)
    .option("-D, --define <name>", "define a preprocessor macro", collect);
}

command("records", "print the records that a .td file defines")
  .argument("[file]", "a .td file (default: standard input)")
  .option("-o, --output <file>", "write to this file")
  .option("-d, --depfile <file>", "write a Make rule that lists the included files")
  .addOption(new Option("--dump-json", "print JSON, in llvm-tblgen's schema").conflicts("nullBackend"))
  .option("--null-backend", "evaluate everything and print nothing")
  .action(async (file, options) => (await import("./commands/records.ts")).run(file, options));

try {
  await program.parseAsync();
} catch (failure) {
  process.exitCode = failure instanceof CommanderError ? (failure.exitCode === 0 ? 0 : 2) : reportFailure(failure);
}
