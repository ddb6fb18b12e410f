// What a processor's table holds besides its rows.
import { TABLE_VERSION } from "../../runtime/codec/types.ts";
import type { Processor, Target } from "../model/types/index.ts";
import type { Data } from "./code.ts";

export function tableView(processor: Processor, { conventions }: Target): Record<string, Data> {
  const { wordSize, bigEndian, comments, ignoreCase, numberPrefixes } = conventions;
  const names = processor.registers.flatMap(({ name, altNames }) => [name, ...altNames]);
  return {
    version: TABLE_VERSION,
    conventions: { wordSize, bigEndian, comments, ignoreCase, numberPrefixes },
    disassembly: Object.values(processor.disassembly ?? {}).some((rules) => rules.length > 0) && processor.disassembly,
    aliases: [...processor.aliases],
    registerNames: [...new Set([...processor.registerFiles.map(({ prefix }) => `${prefix}#`), ...names])],
  };
}
