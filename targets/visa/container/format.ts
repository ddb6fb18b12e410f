// What the readers and writers of .visaasm and .isa files share.
import type { bytecode } from "tdgen/runtime";
import type { DeclaredNames, Facts, Routine } from "./routine.js";

export type ContainerFormat = bytecode.ContainerParts<
  DeclaredNames["part"] | "declaration" | "input" | "attribute" | "text",
  Facts
>;

export type Version = readonly [major: number, minor: number];
export const CURRENT: Version = [4, 1];

/** Receives a file's routines and instructions in order, so that no instruction has to be kept. */
export interface Visitor {
  begin?(routine: Routine, version: Version): void;
  /** Returns a fault, which is reported at the instruction. */
  instruction(node: bytecode.RecordValue, routine: Routine): string | undefined;
}
