// Reads all that a module holds besides the definitions of functions.

import { fail, type Source, type Span } from "../../../runtime/diagnostics/index.ts";
import type { LinkedSymbol } from "../output/symbols.ts";
import type { GlobalVariable } from "../output/variables.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Harmless } from "../patterns/tables.ts";
import { AttributeGroups, isListed, readAttachment, refuseAttribute, refuseUnlisted } from "./attributes.ts";
import { BlockAddresses } from "./block-addresses.ts";
import { CalleeAttributes } from "./callees.ts";
import { GroupMemory } from "./group-memory.ts";
import { MODULE_FLAGS, NAMED_METADATA } from "./harmless.ts";
import { MetadataNodes } from "./metadata.ts";
import { Neighbours } from "./neighbours.ts";
import type { Subtarget } from "./subtarget.ts";
import { defineSymbol, type Linkage, nameOf, readLinkage, symbolName } from "./symbols.ts";
import { Tokens } from "./tokens.ts";
import { TypeReader } from "./types.ts";
import { readGroupVariable, readVariable } from "./variables.ts";

const KEYWORD = /^(define|declare|attributes|target|source_filename|module|uselistorder(_bb)?)$/;
const PRIVATE = /(@(?:"[^"]*"|[-\w.$]+))\s*=\s*private\b|define\s+private\b[^@]*(@(?:"[^"]*"|[-\w.$]+))/g;
/** The globals that the linker binds within their own file. */
const BINDS = String.raw`(?:private|internal|(?:(?!extern_weak)\w+\s+)?(?:dso_local|hidden|protected))\b`;
const BOUND = new RegExp(
  String.raw`(@(?:"[^"]*"|[-\w.$]+))\s*=\s*${BINDS}|(?:define|declare)\s+${BINDS}[^@]*(@(?:"[^"]*"|[-\w.$]+))`,
  "g",
);

export interface Alias {
  readonly symbol: LinkedSymbol;
  readonly target: LinkedSymbol;
}

interface NamedEntity {
  readonly name: string;
  readonly span: Span;
}

export class IrModule {
  readonly tokens: Tokens;
  readonly types: TypeReader;
  readonly groups: AttributeGroups;
  readonly callees: CalleeAttributes;
  readonly metadata: MetadataNodes;
  readonly groupMemory: GroupMemory;
  /** Those of the mode that the user chose. */
  readonly patterns: Patterns;
  readonly modes: () => readonly Subtarget[];
  readonly harmless: Harmless;
  /** The parts of its triple after the architecture. */
  system: readonly string[] = [];
  readonly variables: GlobalVariable[] = [];
  readonly blockAddresses = new BlockAddresses();
  readonly neighbours = new Neighbours();
  /** Those that it uses and does not define, if the linker needs to be told more than their names. */
  readonly declared: LinkedSymbol[] = [];
  private readonly known = new Set<string>();
  private readonly uses = new Map<string, NamedEntity>();
  private privates: ReadonlySet<string> | undefined = undefined;
  private bound: ReadonlySet<string> | undefined = undefined;
  private readonly symbols = new Map<string, LinkedSymbol>();
  private readonly aliases: { readonly symbol: LinkedSymbol; readonly target: NamedEntity }[] = [];
  /** The nodes that `!llvm.module.flags` lists, and the name in each node that has the form of a flag. */
  private readonly flags: NamedEntity[] = [];
  private readonly flagNames = new Map<string, NamedEntity & { readonly value: string }>();

  constructor(source: Source, patterns: Patterns, modes: () => readonly Subtarget[]) {
    this.patterns = patterns;
    this.modes = modes;
    this.harmless = patterns.processor.harmless;
    this.tokens = new Tokens(source);
    this.types = new TypeReader(this.tokens, patterns.layout);
    this.groups = new AttributeGroups(source);
    this.callees = new CalleeAttributes(source, this.groups);
    this.metadata = new MetadataNodes(source);
    this.groupMemory = new GroupMemory(source.text);
  }

  define(global: string, span: Span, symbol: LinkedSymbol): void {
    const name = nameOf(global, span);
    if (this.symbols.has(name)) fail(`${symbol.name} is defined twice`, span);
    this.symbols.set(name, symbol);
  }

  declare(global: string, span: Span, linkage: Linkage): void {
    this.known.add(nameOf(global, span));
    if (linkage.kind === "extern_weak" || linkage.visibility || this.isRegisterName(nameOf(global, span)))
      this.declared.push(defineSymbol(global, span, linkage, [], refuseAttribute));
  }

  /** The assembler takes such a name for a symbol only if that is declared. */
  isRegisterName(name: string): boolean {
    const { registerNames } = this.patterns.codec.instructionSet;
    return [name, name.replace(/\d+$/, "#")].some((each) => registerNames.includes(each.toLowerCase()));
  }

  /** Reads `@name`, and returns it as assembly spells it. */
  readSymbol(): string {
    const { tokens } = this;
    const { text } = tokens;
    let use = this.uses.get(text);
    if (use === undefined) {
      const { span } = tokens;
      this.privates ??= new Set(
        Array.from(span.source.text.matchAll(PRIVATE), ([, variable, code]) => variable ?? code),
      );
      use = { name: symbolName(text, span, this.privates.has(text)), span };
      this.uses.set(text, use);
    }
    tokens.next();
    return use.name;
  }

  /** Whether the loader has to find its address. */
  isShared(global: string): boolean {
    if (!this.patterns.stage("select").has("shared_address")) return false;
    this.bound ??= new Set(
      Array.from(this.tokens.span.source.text.matchAll(BOUND), ([, variable, code]) => variable ?? code),
    );
    return !this.bound.has(global);
  }

  isUsed(global: string): boolean {
    return this.uses.has(global);
  }

  /** An instruction with optional operands has already taken the first comma. */
  readAttachments(): void {
    const { tokens } = this;
    while (tokens.accept(",") || tokens.text[0] === "!") readAttachment(tokens, this.harmless);
  }

  /** Reads an instruction's attachments, and returns the items of the one of this kind. */
  readAttached(kind: string): readonly string[] {
    const { tokens } = this;
    let items: readonly string[] = [];
    while (tokens.accept(",") || tokens.text[0] === "!") {
      const isWanted = tokens.at(`!${kind}`);
      const node = readAttachment(tokens, this.harmless);
      if (isWanted) items = this.metadata.itemsOf(node);
    }
    return items;
  }

  readEntity(): void {
    const { tokens } = this;
    const { text } = tokens;
    if (text[0] === "%") this.readType();
    else if (text[0] === "@") this.readGlobal();
    else if (text[0] === "!") this.readMetadata();
    else if (text[0] === "$") this.readComdat();
    else if (text === "target") this.readTarget();
    else if (text === "module") tokens.fail("inline assembly is not supported");
    else if (text === "declare") this.readDeclaration();
    // What is left defines nothing. Attribute groups are read where a function names them.
    else if (KEYWORD.test(text) || text === "^") this.skipEntity();
    else tokens.expected("a definition or a declaration");
  }

  /** The value of a module flag, once all is read. */
  flag(name: string): { readonly value: string; readonly span: Span } | undefined {
    return this.flags.map((node) => this.flagNames.get(node.name)).find((each) => each?.name === name);
  }

  /** Checks what could refer to later lines, and returns the aliases. */
  finish(): Alias[] {
    for (const [global, { span }] of this.uses) {
      const name = nameOf(global, span);
      if (!this.symbols.has(name) && !this.known.has(name)) fail(`${global} is not declared`, span);
    }
    for (const node of this.flags) {
      const { name, span, value } =
        this.flagNames.get(node.name) ?? fail(`${node.name} is not a module flag`, node.span);
      if (!MODULE_FLAGS.has(name) && !isListed(this.harmless.moduleFlags, name, value))
        refuseUnlisted(`the module flag "${name}"`, span, "HarmlessModuleFlags");
    }
    return this.aliases.map(({ symbol, target: { name, span } }) => ({
      symbol,
      target: this.symbols.get(name) ?? fail("an alias must name something that this module defines", span),
    }));
  }

  /** Up to the end of the line, or to another entity on it. */
  private skipEntity(): void {
    const { tokens } = this;
    do tokens.skip();
    while (!tokens.startsLine && !tokens.at("") && !KEYWORD.test(tokens.text) && !tokens.isDefined());
  }

  private readName(): NamedEntity {
    const { span } = this.tokens;
    const name = this.tokens.next();
    this.tokens.expect("=");
    return { name, span };
  }

  private readType(): void {
    this.readName();
    this.tokens.expect("type");
    if (!this.tokens.accept("opaque")) this.types.read();
  }

  private readDeclaration(): void {
    const { tokens } = this;
    tokens.next();
    while (tokens.text[0] === "!") tokens.next();
    const linkage = readLinkage(tokens);
    while (tokens.text[0] !== "@") tokens.skip();
    this.declare(tokens.text, tokens.span, linkage);
    this.skipEntity();
  }

  private readComdat(): void {
    this.readName();
    this.tokens.expect("comdat");
    if (!this.tokens.accept("any")) this.tokens.fail("only 'comdat any' is supported");
  }

  private readTarget(): void {
    const { tokens } = this;
    const wanted = this.patterns.table.architecture;
    if (this.symbols.size > 0) tokens.fail("the target must come before the definitions");
    tokens.next();
    if (!tokens.at("triple") && !tokens.at("datalayout")) tokens.expected("'triple' or 'datalayout'");
    const { name } = this.readName();
    if (tokens.text[0] !== '"') tokens.expected("a string");
    const value = tokens.text.slice(1, -1);
    const processor = this.patterns.name;
    if (name === "triple") {
      const [architecture, ...system] = value.split("-");
      if (value !== "" && wanted !== "" && architecture !== wanted)
        tokens.fail(`this module is for ${architecture}, and ${processor} is ${wanted}`);
      this.system = system;
    } else {
      const conflict = this.patterns.layout.firstConflict(value);
      if (conflict !== undefined)
        fail(`'${conflict}' does not agree with the data layout of ${processor}`, tokens.span, {
          message: "a description gives that in its Selection's DataLayout",
        });
    }
    tokens.next();
  }

  private readGlobal(): void {
    const { tokens } = this;
    const { name, span } = this.readName();
    if (name === "@llvm.compiler.used") {
      this.skipEntity();
      return;
    }
    const isElsewhere = /^(external|extern_weak|available_externally)$/.test(tokens.text);
    if (/^@llvm\.global_[cd]tors$/.test(name)) tokens.expect("appending");
    const linkage = readLinkage(tokens);
    if (tokens.at("ifunc")) tokens.fail("an ifunc is not supported");
    if (tokens.accept("alias")) {
      while (!tokens.accept(",")) tokens.skip();
      while (tokens.text[0] !== "@" && !tokens.startsLine && !tokens.at("")) tokens.skip();
      if (tokens.text[0] !== "@" || tokens.startsLine)
        fail("an alias must name a function or a variable directly", span);
      const target = { name: nameOf(tokens.text, tokens.span), span: tokens.span };
      tokens.next();
      const symbol = defineSymbol(name, span, linkage, [], refuseAttribute);
      this.define(name, span, symbol);
      this.aliases.push({ symbol, target });
    } else if (readGroupVariable(this, name, span, isElsewhere)) this.known.add(nameOf(name, span));
    else if (isElsewhere) {
      this.declare(name, span, linkage);
      this.skipEntity();
    } else {
      for (const variable of readVariable(this, name, span, linkage)) {
        this.variables.push(variable);
        this.neighbours.add(variable);
      }
    }
  }

  private readMetadata(): void {
    const { tokens } = this;
    const { name, span } = this.readName();
    const isNumbered = /^!\d/.test(name);
    if (name === "!llvm.module.flags") {
      tokens.expect("!");
      tokens.expect("{");
      for (const flag of tokens.list("}", () => ({ span: tokens.span, name: tokens.next() }))) this.flags.push(flag);
      return;
    }
    if (!isNumbered && !NAMED_METADATA.has(name.slice(1))) fail(`the metadata ${name} is not supported`, span);
    tokens.accept("distinct");
    if (tokens.text[0] !== "!") tokens.expected("a metadata node");
    tokens.next();
    const { start } = tokens;
    // A flag is `!{i32 behaviour, !"name", value}`.
    if (tokens.accept("{") && tokens.accept("i32") && tokens.next() && tokens.accept(",")) {
      const flag = { span: tokens.span, name: tokens.next().slice(2, -1) };
      if (tokens.accept(",")) tokens.accept("i32");
      this.flagNames.set(name, { ...flag, value: tokens.text.replace(/^!"(.*)"$/, "$1") });
    }
    tokens.moveTo(start);
    tokens.skip();
  }
}
