// Records to the target model, but for its selection.
import type { Def, Records } from "../../dsl/index.ts";
import { fail } from "../../runtime/diagnostics/index.ts";
import type { NumberPrefix } from "../../runtime/text/scanner.ts";
import type { Findings } from "../findings.ts";
import { readByteCode } from "./bytecode/bytecode.ts";
import type { SharedByteKinds } from "./bytecode/kinds.ts";
import { type Candidates, readCandidates } from "./encodings/candidates.ts";
import { readEncodings } from "./encodings/encodings.ts";
import { readInstructions, type SharedForms } from "./encodings/instructions.ts";
import { Mnemonics } from "./encodings/mnemonics.ts";
import { RowReader } from "./encodings/rows.ts";
import { readSuccessors } from "./encodings/successors.ts";
import { readDialect } from "./objects/dialect.ts";
import { readDisassemblyRules } from "./objects/disassembly.ts";
import { readObjectConventions } from "./objects/objects.ts";
import { OperandReader, type SharedOperands } from "./operands/operands.ts";
import { readRegister, readRegisterFile } from "./operands/registers.ts";
import { availabilityAmong, FeatureSet, type SharedResults } from "./records/features.ts";
import { onlyTarget, uniqueId } from "./records/identity.ts";
import { assemblyName, failAt, flag, originOf } from "./records/record-fields.ts";
import { readRewrites } from "./rewrites/rewrites.ts";
import type { Conventions, Processor, Target } from "./types/index.ts";

type Contents = Omit<Processor, "id" | "name" | "origin" | "features" | "elfFlags" | "otherNames">;

/** What processors that agree on the relevant predicates read only once. */
interface Shared {
  readonly contents: SharedResults<Records, Contents>;
  readonly forms: SharedForms;
  readonly operands: SharedOperands;
  readonly rows: RowReader;
  readonly byteKinds: SharedByteKinds;
}

export function readTarget(records: Records, path: string, findings: Findings): Target {
  const conventions = readConventions(records, path);
  const defs = records.derivedFrom("Processor");
  if (defs.length === 0) fail(`${path} has no processor: add one, as in def : Processor<"name">;`);
  const availability = availabilityAmong(defs);
  const candidates = readCandidates(readEncodings(records, conventions.bigEndian, findings), availability, findings);
  const rows = new RowReader(records, conventions.bigEndian, availability, findings);
  const shared: Shared = {
    contents: new Map(),
    forms: {
      results: new Map(),
      effects: new Map(),
      alike: new Map(),
      latest: new Array(candidates.all.length).fill(undefined),
    },
    operands: { kinds: new Map(), slots: new Map() },
    rows,
    byteKinds: new Map(),
  };
  const dialects: SharedResults<Records, Processor["dialect"]> = new Map();
  const ids = new Map<string, Def>();
  const processors = findings.attemptEach(defs, (def, index): Processor => {
    const features = new FeatureSet(def.string("Name"), index, availability);
    return {
      id: uniqueId(def, ids),
      name: features.processor,
      origin: originOf(def),
      features: Array.from(features.features, (feature) => feature.string("Name")),
      elfFlags: def.int("ElfFlags"),
      otherNames: def.strings("OtherNames").map((name) => assemblyName(def, "OtherNames", name)),
      dialect: features.share(dialects, records, () => readDialect(records, features)),
      ...features.share(shared.contents, records, () => readContents(records, features, candidates, shared, findings)),
    };
  });
  const successors = readSuccessors(records, processors, findings);
  return { conventions, processors: processors.map((processor) => ({ ...processor, successors })) };
}

function readConventions(records: Records, path: string): Conventions {
  const def = onlyTarget(records, `${path} has no target: include "prelude.td" and add def : Target;`);
  const wordSize = def.int("WordSize");
  if (![1, 2, 4, 8].includes(wordSize)) failAt(def, "WordSize", "WordSize must be 1, 2, 4 or 8");
  const comments = def.strings("Comments").map((text) => assemblyName(def, "Comments", text));
  if (comments.length === 0) failAt(def, "Comments", "a target needs a way to write a comment");
  const objects = readObjectConventions(records, def);
  const prefixes = (field: string, radix: 2 | 16): NumberPrefix[] =>
    def
      .strings(field)
      .map((text) => [
        /^[^\w\s]\S*$/.test(text)
          ? assemblyName(def, field, text)
          : failAt(def, field, "a number's prefix starts with a mark, such as $"),
        radix,
      ]);
  const numberPrefixes = [...prefixes("HexPrefixes", 16), ...prefixes("BinaryPrefixes", 2)];
  return {
    numberPrefixes: numberPrefixes.length > 0 ? numberPrefixes : undefined,
    wordSize,
    comments,
    bigEndian: flag(def, "BigEndian"),
    ignoreCase: flag(def, "IgnoreCase"),
    elfMachine: def.int("ElfMachine"),
    elfFlagsMask: def.int("ElfFlagsMask"),
    objects,
    processorDirective: objects.directives.find((directive) => directive.kind === "processor"),
  };
}

function readContents(
  records: Records,
  features: FeatureSet,
  candidates: Candidates,
  shared: Shared,
  findings: Findings,
): Contents {
  const present = (className: string): Def[] => records.derivedFrom(className).filter((def) => features.has(def));
  const mnemonics = new Mnemonics(records, features);
  const operands = new OperandReader(features, shared.operands);
  const rows = shared.rows.read(operands, mnemonics);
  const bytes = readByteCode(records, operands, mnemonics, shared.byteKinds, findings);
  const instructions = readInstructions(candidates, operands, mnemonics, shared.forms, findings);
  const code = {
    ...rows,
    instructions: instructions.concat(rows.instructions, bytes.instructions),
    byteCode: bytes.byteCode,
  };
  return {
    ...code,
    rewrites: readRewrites(records, code, operands, findings),
    aliases: mnemonics.finish(),
    registers: present("Register").map(readRegister),
    registerFiles: present("RegisterFile").map(readRegisterFile),
    disassembly: readDisassemblyRules(present),
    undescribedFormats: [...new Set(present("Undescribed").flatMap((def) => def.strings("Formats")))],
  };
}
