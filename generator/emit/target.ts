// A target model to the files of its generated folder.

import { createHash } from "node:crypto";
import { basename } from "node:path";
import { count } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Catalogue } from "../../tools/assembler/catalogue.ts";
import { commonRecordNames, recordNames } from "../model/encodings/record-names.ts";
import { NO_OBJECTS } from "../model/objects/objects.ts";
import type { Instruction, Processor, Target } from "../model/types/index.ts";
import { MANIFEST, MANIFEST_VERSION, type Manifest, NOTICE, RAW_OPERANDS, SEMANTICS } from "../project/manifest.ts";
import { byteSignaturesView } from "./byte-signatures.ts";
import { ByteCodeEmitter } from "./bytecode.ts";
import { catalogueOf } from "./catalogue.ts";
import { type Data, exportName } from "./code.ts";
import { lineFitter } from "./fit-lines.ts";
import { FormEmitter } from "./forms.ts";
import { LineEmitter } from "./instruction-lines.ts";
import { ChainModule } from "./module-chain.ts";
import { template } from "./render.ts";
import { rewritesView } from "./rewrites.ts";
import { rowTableView } from "./row-tables.ts";
import { emitSelection } from "./selectors.ts";
import { emitSemantics } from "./semantics.ts";
import { tableView } from "./table.ts";
import byteTypesTemplate from "./templates/byte-types.hbs";
import byteCodeTemplate from "./templates/bytecode.hbs";
import catalogueTemplate from "./templates/catalogue.hbs";
import dialectTemplate from "./templates/dialect.hbs";
import effectsTemplate from "./templates/effects.hbs";
import formsTemplate from "./templates/forms.hbs";
import indexTemplate from "./templates/index.hbs";
import objectsTemplate from "./templates/objects.hbs";
import processorTemplate from "./templates/processor.hbs";
import rawTemplate from "./templates/raw-operands.hbs";
import tableTemplate from "./templates/table.hbs";
import typesTemplate from "./templates/types.hbs";

export interface EmitOptions {
  /** What generated code imports the runtime as. The default is `tdgen/runtime`. */
  readonly runtime?: string;
  /** What generated code imports a hook's module as. */
  readonly hookPath?: (module: string) => string;
}

/** From file name to content. */
export type GeneratedFiles = ReadonlyMap<string, string>;

const renderForms = template<Data>(formsTemplate);
const renderTable = template<Data>(tableTemplate);
const renderProcessor = template<Data>(processorTemplate);
const renderDialect = template<Data>(dialectTemplate);
const renderCatalogue = template<Catalogue & Record<"header" | "runtime", string>>(catalogueTemplate);
const renderRaw = template<Data>(rawTemplate);
const renderByteTypes = template<Data>(byteTypesTemplate);
const renderByteCode = template<Data>(byteCodeTemplate);
const renderEffects = template<Data>(effectsTemplate);
const renderTypes = template<Data>(typesTemplate);
const renderObjects = template<Data>(objectsTemplate);
const renderIndex = template<Data>(indexTemplate);

export function emitTarget(
  target: Target,
  { runtime = "tdgen/runtime", hookPath = (module) => module }: EmitOptions = {},
): GeneratedFiles {
  const forms = new FormEmitter(hookPath);
  const common = { header: `// ${NOTICE}`, runtime };
  const files = new Map<string, string>();
  let chain: ChainModule | undefined;
  const commonRecords = commonRecordNames(target);
  let previous: string | undefined;
  /** From a module's text to the processor that has it first. */
  const texts = new Map<string, string>();
  const owners = new Map<readonly Instruction[], { table: string; types: string }>();

  const dialects = new Map<Processor["dialect"], string>();
  /** From a table and a dialect to the first processor that has both. */
  const modules = new Map<string, string>();

  const lines = new LineEmitter(forms);
  const byteCodes = new ByteCodeEmitter(forms);

  /** Makes a view that names declarations, and emits those that no earlier processor has. */
  function withForms<View>(processor: Processor, build: (module: ChainModule) => View): View {
    const { id, name } = processor;
    const module = new ChainModule(forms.declarations, commonRecords ?? recordNames(processor), chain);
    chain = module;
    const view = build(module);
    const { declarations, inherited } = module.contents();
    if (declarations.length > 0 || previous === undefined) {
      files.set(`${id}.forms.ts`, renderForms({ ...common, name, previous, inherited, declarations }));
      previous = `./${id}.forms.js`;
    }
    return view;
  }

  /** Processors share a module that has the same text. Returns what it is imported as. */
  function shared(id: string, kind: string, text: string): string {
    return remember(texts, text, () => {
      files.set(`${id}.${kind}.ts`, text);
      return `./${id}.${kind}.js`;
    });
  }

  function emitTable(processor: Processor): { table: string; types: string } {
    const { id } = processor;
    const view = withForms(processor, (module) => ({
      ...tableView(processor, target),
      ...lines.view(processor, module),
      written: rowTableView(processor, forms, module),
      rewrites: rewritesView(processor, forms, module),
    }));
    const effects = shared(id, "effects", renderEffects({ ...common, lines: view.effectsLines, forms: previous }));
    return {
      table: shared(id, "table", renderTable({ ...common, ...view, effects, forms: previous })),
      types: shared(id, "types", renderTypes({ ...common, groups: view.typeGroups })),
    };
  }

  const catalogue = catalogueOf(target.processors);
  if (catalogue) files.set("target.catalogue.ts", renderCatalogue({ ...common, ...catalogue }));
  const processors = target.processors.map((processor) => {
    const { id, name, features, elfFlags } = processor;
    const otherNames = processor.otherNames?.length ? processor.otherNames : undefined;
    if (processor.byteCode) {
      const { byteCode } = processor;
      const view = withForms(processor, (module) => byteCodes.view(processor, byteCode, target.conventions, module));
      const types = shared(id, "types", renderByteTypes({ ...common, ...byteSignaturesView(recordNames(processor)) }));
      files.set(`${id}.ts`, renderByteCode({ ...common, ...view, name, types, forms: previous }));
      return { name, id, module: id, elfFlags, features, otherNames, magic: byteCode.magic || undefined };
    }
    const owner = remember(owners, processor.instructions, () => emitTable(processor));
    const dialect =
      processor.dialect &&
      remember(dialects, processor.dialect, () => {
        files.set(`${id}.dialect.ts`, renderDialect({ ...common, ...processor.dialect }));
        return `./${id}.dialect.js`;
      });
    files.set(
      `${id}.ts`,
      renderProcessor({ ...common, name, ...owner, dialect, hasCatalogue: catalogue !== undefined }),
    );
    files.set("target.objects.ts", renderObjects({ ...common, objects: target.conventions.objects ?? NO_OBJECTS }));
    return {
      name,
      id,
      module: remember(modules, `${owner.table} ${dialect}`, () => id),
      elfFlags,
      features,
      otherNames,
    };
  });
  const exports = processors.map(({ id }) => ({ exported: exportName(id), module: `./${id}.js` }));
  files.set("index.ts", renderIndex({ ...common, processors: exports }));
  if (target.rawOperands) files.set(RAW_OPERANDS, rawOperandsText(target));
  const { selection, semantics } = target;
  if (semantics) files.set(`${SEMANTICS}.ts`, emitSemantics(semantics.table, common));
  for (const [name, text] of selection ? emitSelection(target, selection, common, hookPath) : []) files.set(name, text);
  const fitLines = lineFitter();
  for (const [name, text] of files) if (name.endsWith(".ts")) files.set(name, fitLines(text));
  const selects = selection && true;
  const { elfMachine, elfFlagsMask } = target.conventions;
  files.set(
    MANIFEST,
    manifestText({
      notice: NOTICE,
      version: MANIFEST_VERSION,
      digest: digest(files),
      selects,
      runs: semantics && true,
      elfMachine,
      elfFlagsMask,
      directive: target.conventions.processorDirective,
      files: [...files.keys()].sort(),
      processors,
    }),
  );
  return files;
}

function rawOperandsText({ rawOperands = [], leftOutRewrites = [] }: Target): string {
  const operands = rawOperands.map(({ name, origin, reason, uses }) => ({
    name,
    file: basename(origin.span.source.path),
    uses: count(uses, "instruction"),
    reason,
  }));
  const leftOut = leftOutRewrites.map(
    (each) => `${each.text} (${basename(each.origin.span.source.path)}): ${each.reason}`,
  );
  return renderRaw({ notice: NOTICE, operands, leftOut: [...new Set(leftOut)] });
}

function digest(files: GeneratedFiles): string {
  const hash = createHash("sha1");
  for (const text of files.values()) hash.update(text);
  return hash.digest("hex").slice(0, 16);
}

/** A line per processor. */
function manifestText({ processors, ...rest }: Manifest): string {
  const lines = processors.map((processor) => `    ${JSON.stringify(processor)}`).join(",\n");
  return JSON.stringify({ ...rest, processors: [] }, undefined, 2).replace(/\[\]\n}$/, () => `[\n${lines}\n  ]\n}\n`);
}
