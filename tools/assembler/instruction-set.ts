import type { Table } from "../../runtime/codec/types.ts";
import type { ObjectConventions } from "../elf/types.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Dialect } from "./dialect.ts";

/** A table, as one of the processors that share it, with what its object files and directives need. */
export interface InstructionSet extends Table {
  readonly name: string;
  readonly objects: ObjectConventions;
  readonly dialect?: Dialect;
  readonly catalogue?: () => Catalogue;
}
