// A target model to the files of its generated folder.

import { createHash } from "node:crypto";
import { basename } from "node:path";
import { count } from "../../runtime/diagnostics/wording.ts";
import { remember } from "../../runtime/memo.ts";
import type { Instruction, Processor, RawOperand, Target } from "../model/types/index.ts";
import { MANIFEST, type Manifest, NOTICE, RAW_OPERANDS } from "../project/manifest.ts";
import { ByteCodeEmitter } from "./bytecode.ts";
import { type Data, exportName } from "./code.ts";
import { FormEmitter } from "./forms.ts";
import { ChainModule } from "./module-chain.ts";
import { template } from "./render.ts";
import { RowTables } from "./row-tables.ts";
import { emitSelection } from "./selection/selection.ts";
import { tableView } from "./table.ts";
import byteCodeTemplate from "./templates/bytecode.hbs";
import dialectTemplate from "./templates/dialect.hbs";
import formsTemplate from "./templates/forms.hbs";
import indexTemplate from "./templates/index.hbs";
import processorTemplate from "./templates/processor.hbs";
import rawTemplate from "./templates/raw-operands.hbs";
import tableTemplate from "./templates/table.hbs";
import variantTableTemplate from "./templates/variant-table.hbs";
import { type FormBinder, replacementsOf } from "./variant-table.ts";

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
const renderRaw = template<Data>(rawTemplate);
const renderByteCode = template<Data>(byteCodeTemplate);
const renderVariantTable = template<Data>(variantTableTemplate);
const renderIndex = template<Data>(indexTemplate);

export function emitTarget(target: Target, options: EmitOptions = {}): GeneratedFiles {
  return emitWith(new FormEmitter(options.hookPath ?? ((module) => module)), target, options);
}

/** `forms` may know the target's forms already. */
export function emitWith(
  forms: FormEmitter,
  target: Target,
  { runtime = "tdgen/runtime" }: EmitOptions,
): GeneratedFiles {
  const { hookPath } = forms;
  const common = { header: `// ${NOTICE}`, runtime };
  const files = new Map<string, string>();
  const rowTables = new RowTables(forms.rows);
  let chain: ChainModule | undefined;
  let previous: string | undefined;
  /** From a table's text, which names its forms module, to the processor that has it first. */
  const tables = new Map<string, string>();
  const firstOfName = new Map<string, { processor: Processor; bind: FormBinder; modules: Record<string, Data> }>();
  const owners = new Map<readonly Instruction[], string>();

  const dialects = new Map<Processor["dialect"], string>();
  /** From a table and a dialect to the first processor that has both. */
  const modules = new Map<string, string>();

  const byteCodes = new ByteCodeEmitter(forms.declarations, hookPath);

  /** Makes a view that names declarations, and emits those that no earlier processor has. */
  function withForms<View>({ id, name }: Processor, build: (module: ChainModule) => View): View {
    const module = new ChainModule(forms.declarations, chain);
    chain = module;
    const view = build(module);
    const { declarations, inherited } = module.contents();
    if (declarations.length > 0 || previous === undefined) {
      files.set(
        `${id}.forms.ts`,
        renderForms({ ...common, name, previous, inherited: inherited.join(", "), declarations }),
      );
      previous = `./${id}.forms.js`;
    }
    return view;
  }

  function emitTable(processor: Processor): string {
    const { id, name } = processor;
    const base = firstOfName.get(name);
    const { bind, replacements, table, written } = withForms(processor, (module) => {
      const bind: FormBinder = (form) => module.bind(forms.form(form));
      const replacements = base && replacementsOf(base.processor, base.bind, processor, bind);
      if (replacements) return { bind, replacements };
      return {
        bind,
        table: tableView(processor, target, (form) => bind(form).name),
        written: rowTables.view(processor, `./${id}.table.js`, (declaration) => module.nameOf(declaration)),
      };
    });
    const text = replacements
      ? renderVariantTable({ ...common, ...base?.modules, replacements, forms: previous })
      : renderTable({ ...common, ...table, written, forms: previous });
    // The next table builds on one that has rows, so that one is never shared.
    const owner = remember(tables, written ? id : text, () => {
      files.set(`${id}.table.ts`, text);
      return id;
    });
    if (base === undefined) {
      firstOfName.set(name, { processor, bind, modules: { baseTable: `./${owner}.table.js`, baseForms: previous } });
    }
    return owner;
  }

  const processors = target.processors.map((processor) => {
    const { id, name, features, elfFlags } = processor;
    if (processor.byteCode) {
      const { byteCode } = processor;
      const view = withForms(processor, (module) => byteCodes.view(byteCode, target.conventions, module));
      files.set(`${id}.ts`, renderByteCode({ ...common, ...view, name, forms: previous }));
      return { name, id, module: id, elfFlags, features, magic: byteCode.magic || undefined };
    }
    const owner = remember(owners, processor.instructions, () => emitTable(processor));
    const dialect =
      processor.dialect &&
      remember(dialects, processor.dialect, () => {
        files.set(`${id}.dialect.ts`, renderDialect({ ...common, ...processor.dialect }));
        return `./${id}.dialect.js`;
      });
    files.set(`${id}.ts`, renderProcessor({ ...common, name, table: `./${owner}.table.js`, dialect }));
    return { name, id, module: remember(modules, `${owner} ${dialect}`, () => id), elfFlags, features };
  });
  const exports = processors.map(({ id }) => ({ exported: exportName(id), module: `./${id}.js` }));
  files.set("index.ts", renderIndex({ ...common, processors: exports }));
  if (target.rawOperands) files.set(RAW_OPERANDS, rawOperandsText(target.rawOperands));
  const { selection } = target;
  for (const [name, text] of selection ? emitSelection(target, selection, common, hookPath) : []) files.set(name, text);
  const selects = selection && true;
  const { elfMachine, elfFlagsMask } = target.conventions;
  files.set(
    MANIFEST,
    manifestText({ notice: NOTICE, digest: digest(files), selects, elfMachine, elfFlagsMask, processors }),
  );
  return files;
}

function rawOperandsText(rawOperands: readonly RawOperand[]): string {
  const operands = rawOperands.map(({ name, origin, reason, uses }) => ({
    name,
    file: basename(origin.span.source.path),
    uses: count(uses, "instruction"),
    reason,
  }));
  return renderRaw({ notice: NOTICE, operands });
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
