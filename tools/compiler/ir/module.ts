// Reads all that a module holds besides the definitions of functions.
import { fail, type Source, type Span } from "../../../runtime/diagnostics/index.ts";
import type { LinkedSymbol } from "../machine/symbols.ts";
import type { Patterns } from "../patterns/patterns.ts";
import type { Harmless } from "../patterns/tables.ts";
import { AttributeGroups, refuseAttribute } from "./attributes.ts";
import { DataLayout } from "./data-layout.ts";
import { MODULE_FLAGS, NAMED_METADATA } from "./harmless.ts";
import type { Subtarget } from "./subtarget.ts";
import { defineSymbol, nameOf, readLinkage } from "./symbols.ts";
import { Tokens } from "./tokens.ts";
import { TypeReader } from "./types.ts";

const KEYWORD = /^(define|declare|attributes|target|source_filename|module|uselistorder(_bb)?)$/;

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
  /** Those of the mode that the user chose. */
  readonly patterns: Patterns;
  readonly modes: () => readonly Subtarget[];
  readonly harmless: Harmless;
  /** The parts of its triple after the architecture. */
  system: readonly string[] = [];
  private readonly layout: DataLayout;
  private readonly symbols = new Map<string, LinkedSymbol>();
  private readonly aliases: { readonly symbol: LinkedSymbol; readonly target: NamedEntity }[] = [];
  /** The nodes that `!llvm.module.flags` lists, and the name in each node that has the form of a flag. */
  private readonly flags: NamedEntity[] = [];
  private readonly flagNames = new Map<string, NamedEntity>();

  constructor(source: Source, patterns: Patterns, modes: () => readonly Subtarget[]) {
    this.patterns = patterns;
    this.modes = modes;
    this.harmless = patterns.processor.harmless;
    this.layout = new DataLayout(patterns.table.dataLayout);
    this.tokens = new Tokens(source);
    this.types = new TypeReader(this.tokens, this.layout);
    this.groups = new AttributeGroups(source);
  }

  define(global: string, span: Span, symbol: LinkedSymbol): void {
    const name = nameOf(global, span);
    if (this.symbols.has(name)) fail(`${symbol.name} is defined twice`, span);
    this.symbols.set(name, symbol);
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
    // What is left defines nothing. Attribute groups are read where a function names them.
    else if (KEYWORD.test(text) || text === "^") this.skipEntity();
    else tokens.expected("a definition or a declaration");
  }

  /** Checks what could refer to later lines, and returns the aliases. */
  finish(): Alias[] {
    for (const node of this.flags) {
      const { name, span } = this.flagNames.get(node.name) ?? fail(`${node.name} is not a module flag`, node.span);
      if (!MODULE_FLAGS.has(name) && !this.harmless.moduleFlags.includes(name))
        fail(`the module flag "${name}" is not supported`, span);
    }
    return this.aliases.map(({ symbol, target: { name, span } }) => ({
      symbol,
      target: this.symbols.get(name) ?? fail("an alias must name a function that this module defines", span),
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
    const { name } = this.readName();
    this.tokens.expect("type");
    if (!this.tokens.accept("opaque")) this.types.define(name, this.types.read());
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
      const conflict = this.layout.firstConflict(value);
      if (conflict !== undefined) tokens.fail(`'${conflict}' does not agree with the data layout of ${processor}`);
    }
    tokens.next();
  }

  private readGlobal(): void {
    const { tokens } = this;
    const { name, span } = this.readName();
    const isElsewhere = /^(external|extern_weak|available_externally)$/.test(tokens.text);
    const linkage = tokens.at("extern_weak") || tokens.at("appending") ? undefined : readLinkage(tokens);
    if (tokens.at("ifunc")) tokens.fail("an ifunc is not supported");
    if (linkage && tokens.accept("alias")) {
      while (!tokens.accept(",")) tokens.skip();
      while (tokens.text[0] !== "@" && !tokens.startsLine && !tokens.at("")) tokens.skip();
      if (tokens.text[0] !== "@" || tokens.startsLine) fail("an alias must name a function directly", span);
      const target = { name: nameOf(tokens.text, tokens.span), span: tokens.span };
      tokens.next();
      const symbol = defineSymbol(name, span, linkage, [], refuseAttribute);
      this.define(name, span, symbol);
      this.aliases.push({ symbol, target });
    } else if (isElsewhere || name === "@llvm.compiler.used") this.skipEntity();
    else fail("defining a global variable is not supported", span);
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
    if (tokens.accept("{") && tokens.accept("i32") && tokens.next() && tokens.accept(","))
      this.flagNames.set(name, { name: tokens.text.slice(2, -1), span: tokens.span });
    tokens.moveTo(start);
    tokens.skip();
  }
}
