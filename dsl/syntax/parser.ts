// The grammar of statements and bodies. After an error, parsing resumes at the next statement or body item.
import { EOF, type IToken, isRecognitionException } from "chevrotain";
import { type Diagnostic, error, type Source } from "../../runtime/diagnostics/index.ts";
import { LIMITS } from "../limits.ts";
import type {
  BodyItem,
  Broken,
  Declaration,
  DefNode,
  Include,
  LetBinding,
  Name,
  ReferenceNode,
  Statement,
} from "./ast.ts";
import type { Production } from "./predictive-parser.ts";
import { declaredNames, END, resumeAt, STATEMENT_STARTS } from "./syntax-errors.ts";
import { endOf, K, T } from "./tokens.ts";
import { TooDeep, ValueParser } from "./value-parser.ts";

const NONE: readonly never[] = [];
/** The statements whose rules are named for their keywords. */
const KEYWORD_RULES = [
  "class",
  "multiclass",
  "foreach",
  "if",
  "defvar",
  "defset",
  "deftype",
  "assert",
  "dump",
  "include",
] as const;
const DECLARATION_STARTS = [T.Identifier, K.field, K.bit, K.bits, K.int, K.string, K.code, K.dag, K.list];

class StatementParser extends ValueParser {
  /** Without the end marks that Chevrotain appends. */
  private tokenCount = 0;
  private skippedToEnd = false;
  private next: IToken | undefined = undefined;

  constructor() {
    super();
    this.performSelfAnalysis();
  }

  /** Parses all of `tokens`. `next` is the token after them, if the file goes on. */
  parse<Item>(
    rule: () => Item[],
    source: Source,
    tokens: IToken[],
    next: IToken | undefined,
    diagnostics: Diagnostic[],
  ): Item[] {
    this.tokenCount = tokens.length;
    this.skippedToEnd = false;
    this.next = next;
    this.input = tokens;
    this.seek(0);
    this.source = source;
    this.diagnostics = diagnostics;
    this.depth = 0;
    const items = rule.call(this);
    this.input = [];
    this.forget();
    return items;
  }

  /** Parses items up to a closing token. It records the grammar of one item, and loops by itself so as to recover. */
  private itemsUntil<Item>(close: typeof EOF, item: () => Item): (Item | Broken)[] {
    const items: (Item | Broken)[] = [];
    if (this.RECORDING_PHASE) this.MANY(item);
    else {
      const { depth } = this;
      while (this.ahead !== close && this.ahead !== EOF) {
        const start = this.currIdx + 1;
        try {
          items.push(item());
        } catch (failure) {
          items.push(this.recover(failure as Error, start));
          this.depth = depth;
        }
      }
    }
    return items;
  }

  private recover(failure: Error, start: number): Broken {
    const tooDeep = failure instanceof TooDeep;
    if (!tooDeep && !isRecognitionException(failure)) throw failure;
    const tokens = this.input;
    const found = this.LA(1);
    const last = endOf(tokens[Math.max(0, this.currIdx)]);
    // What is missing at the end of a line is shown there, and not at the start of the next.
    const lacksSemicolon =
      failure.message.startsWith("expected ';'") && this.source.text.slice(last, found.startOffset).includes("\n");
    const span =
      lacksSemicolon || found.tokenType === EOF ? { source: this.source, start: last, end: last } : this.spanOf(found);
    const message = tooDeep
      ? `this is nested more than ${LIMITS.nesting} levels deep`
      : failure.message.replace(END, this.next ? `'${this.next.image}'` : END);
    if (!this.skippedToEnd) this.diagnostics.push(error(message, span));
    const hopeless = tooDeep || this.diagnostics.length > LIMITS.errors;
    const fault = this.currIdx + 1;
    const resume = hopeless
      ? this.tokenCount
      : lacksSemicolon
        ? fault
        : Math.min(resumeAt(tokens, start, fault), this.tokenCount);
    this.skippedToEnd = resume === this.tokenCount;
    this.seek(resume);
    this.errors = [];
    return { kind: "broken", names: declaredNames(tokens.slice(start, resume)) };
  }

  private readonly initializer = () => this.take(T.Equals) && this.value();
  private readonly fieldKeyword = () => this.take(K.field);

  private declaration(): Declaration {
    const mayStayUnresolved = this.optional(K.field, this.fieldKeyword) !== undefined;
    const type = this.type();
    const name = this.identifier();
    return { kind: "declaration", mayStayUnresolved, type, name, value: this.optional(T.Equals, this.initializer) };
  }

  private binding(): LetBinding {
    const name = this.identifier();
    const pieces = this.optional(T.OpenBrace, this.braced) ?? this.optional(T.OpenAngle, this.angled);
    const end = this.end();
    return { kind: "binding", source: this.source, start: name.start, end, name, pieces, value: this.initializer() };
  }

  private terminated<Item>(item: Item): Item {
    this.take(T.Semicolon);
    return item;
  }

  private readonly defvar = this.RULE("defvar", () => {
    this.take(K.defvar);
    return this.terminated({ kind: "defvar", name: this.identifier(), value: this.initializer() } as const);
  });

  private readonly assert = this.RULE("assert", () => {
    const condition = this.take(K.assert) && this.value();
    const message = this.take(T.Comma) && this.value();
    return this.terminated({ kind: "check", condition, message } as const);
  });

  private readonly dump = this.RULE("dump", () => {
    const message = this.take(K.dump) && this.value();
    return this.terminated({ kind: "check", condition: undefined, message } as const);
  });

  private readonly bodyItem = this.choice<BodyItem>("bodyItem", [
    [K.let, () => this.take(K.let) && this.terminated(this.binding())],
    ...DECLARATION_STARTS.map((first): Production<BodyItem> => [first, () => this.terminated(this.declaration())]),
    [K.defvar, () => this.SUBRULE(this.defvar)],
    [K.assert, () => this.SUBRULE(this.assert)],
    [K.dump, () => this.SUBRULE(this.dump)],
    [K.include, () => this.SUBRULE(this.include)],
  ]);

  private inBraces<Item>(rule: () => Item): (Item | Broken)[] {
    this.take(T.OpenBrace);
    const items = this.itemsUntil(T.CloseBrace, rule);
    this.take(T.CloseBrace);
    return items;
  }

  private readonly body = this.choice<readonly BodyItem[]>("body", [
    [T.Semicolon, () => this.terminated(NONE)],
    [T.OpenBrace, () => this.inBraces(this.bodyItem)],
  ]);

  private readonly parent = (): ReferenceNode => {
    const name = this.identifier();
    const pieces = this.optional(T.OpenAngle, this.angled) ?? NONE;
    return { kind: "reference", source: this.source, start: name.start, end: this.end(), name, pieces };
  };

  private readonly parentList = () => this.take(T.Colon) && this.commaList(this.parent);

  private readonly parameters = this.RULE("parameters", () => {
    this.take(T.OpenAngle);
    const parameters = this.commaList(this.declaration);
    this.take(T.CloseAngle);
    return parameters;
  });

  private header(): { name: Name; parameters: readonly Declaration[]; parents: readonly ReferenceNode[] } {
    const name = this.identifier();
    const parameters = this.optional(T.OpenAngle, () => this.SUBRULE(this.parameters)) ?? NONE;
    return { name, parameters, parents: this.optional(T.Colon, this.parentList) ?? NONE };
  }

  private readonly class = this.RULE("class", (): Statement => {
    this.take(K.class);
    return { kind: "class", ...this.header(), body: this.body() };
  });

  private readonly multiclassBody = this.choice<readonly Statement[]>("multiclassBody", [
    [T.Semicolon, () => this.terminated(NONE)],
    [T.OpenBrace, () => this.inBraces(this.statement)],
  ]);

  private readonly multiclass = this.RULE("multiclass", (): Statement => {
    this.take(K.multiclass);
    return { kind: "multiclass", ...this.header(), body: this.multiclassBody() };
  });

  private record(kind: "def" | "defm"): DefNode {
    const keyword = this.take(K[kind]);
    const name = this.optionalValueStarts.has(this.ahead) ? this.value(true) : undefined;
    const start = name ? name.start : keyword.startOffset;
    const end = this.end();
    const parents = kind === "def" ? (this.optional(T.Colon, this.parentList) ?? NONE) : this.parentList();
    const body = kind === "def" ? this.body() : this.terminated(NONE);
    return { kind, source: this.source, start, end, name, parents, body };
  }

  private readonly statements = this.choice<Statement[]>("block", [
    [T.OpenBrace, () => this.inBraces(this.statement)],
    ...STATEMENT_STARTS.map((first): Production<Statement[]> => [first, () => [this.statement()]]),
  ]);

  private block(): Statement[] {
    this.descend();
    const statements = this.statements();
    this.depth--;
    return statements;
  }

  private let(): Statement {
    this.take(K.let);
    const bindings = this.commaList(this.binding);
    return { kind: "let", bindings, body: this.take(K.in) && this.block() };
  }

  private readonly foreach = this.RULE("foreach", (): Statement => {
    const name = this.take(K.foreach) && this.identifier();
    this.take(T.Equals);
    const braced = this.ahead === T.OpenBrace;
    const pieces = braced ? this.braced() : [this.piece()];
    return { kind: "foreach", name, pieces, braced, body: this.take(K.in) && this.block() };
  });

  private readonly if = this.RULE("if", (): Statement => {
    const condition = this.take(K.if) && this.value();
    const body = this.take(K.then) && this.block();
    const otherwise = this.optional(K.else, () => this.take(K.else) && this.block()) ?? NONE;
    return { kind: "if", condition, body, otherwise };
  });

  private readonly defset = this.RULE("defset", (): Statement => {
    const type = this.take(K.defset) && this.type();
    const name = this.identifier();
    this.take(T.Equals);
    return { kind: "defset", type, name, body: this.block() };
  });

  private readonly deftype = this.RULE("deftype", (): Statement => {
    const name = this.take(K.deftype) && this.identifier();
    return this.terminated({ kind: "deftype", name, type: this.take(T.Equals) && this.type() });
  });

  private readonly include = this.RULE("include", (): Include => {
    const path = this.take(K.include) && this.take(T.Text);
    return { kind: "include", ...this.spanOf(path), path: this.unquote(path) };
  });

  private readonly statement: () => Statement = this.choice<Statement>("statement", [
    [K.def, () => this.record("def")],
    [K.defm, () => this.record("defm")],
    [K.let, () => this.let()],
    ...KEYWORD_RULES.map((word): Production<Statement> => [K[word], () => this.SUBRULE<[], Statement>(this[word])]),
  ]);

  readonly file = this.RULE("file", () => this.itemsUntil(EOF, () => this.statement()));
  readonly bodyFile = this.RULE("bodyFile", () => this.itemsUntil(EOF, () => this.bodyItem()));
}

let parser: StatementParser | undefined;

export function parseStatements(
  source: Source,
  tokens: IToken[],
  next: IToken | undefined,
  diagnostics: Diagnostic[],
): Statement[] {
  parser ??= new StatementParser();
  return parser.parse(parser.file, source, tokens, next, diagnostics);
}

/** For a file that is included in the body of a class or a def. */
export function parseBodyItems(
  source: Source,
  tokens: IToken[],
  next: IToken | undefined,
  diagnostics: Diagnostic[],
): BodyItem[] {
  parser ??= new StatementParser();
  return parser.parse(parser.bodyFile, source, tokens, next, diagnostics);
}
