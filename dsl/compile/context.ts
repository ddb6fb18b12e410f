// The state of one evaluation.
import { type Diagnostic, didYouMean, error, type Span } from "../../runtime/diagnostics/index.ts";
import { Exhausted } from "../engine/budget.ts";
import type { Def } from "../engine/def.ts";
import { Environment } from "../engine/environment.ts";
import { Hasher } from "../engine/equality.ts";
import { asFault, ECHO, EvaluationFault } from "../engine/fault.ts";
import { type DefmExpansion, originOf } from "../engine/history.ts";
import { type RecordField, RecordLayout } from "../engine/layout.ts";
import { Prototype } from "../engine/prototype.ts";
import { Records } from "../engine/records.ts";
import type { Type } from "../engine/types.ts";
import { LIMITS } from "../limits.ts";
import type { Include, Name, OperationNode, Paste } from "../syntax/ast.ts";
import type { Inclusion } from "../syntax/loader.ts";
import type { Expr } from "./expr.ts";
import type { Multiclass } from "./multiclasses.ts";
import type { BoundVariable, LexicalScope } from "./scope.ts";

export type SymbolKind = "class" | "multiclass" | "def" | "defm" | "field" | "parameter" | "variable" | "type";

export interface SymbolInfo {
  readonly kind: SymbolKind;
  readonly name: string;
  /** Where it is declared. */
  readonly span: Span;
  /** Its type, for a field, a parameter, a variable or a type alias. */
  readonly type?: string;
}

/** Hears from name resolution, once for each place in the text. A def is declared once for each record that it makes. */
export interface Listener {
  declaration(symbol: SymbolInfo): void;
  reference(span: Span, symbol: SymbolInfo): void;
}

/** Ends the evaluation. */
export class GiveUp {}

export class Evaluator {
  readonly records = new Records();
  readonly multiclasses = new Map<string, Multiclass>();
  readonly aliases = new Map<string, { type: Type; span: Span }>();
  readonly globals = new Map<string, BoundVariable>();
  /** The fields of the library that are not open, each with its type. */
  readonly closedFields = new Map<string, Type>();
  readonly root = new Environment([]);
  readonly emptyPrototype = new Prototype(new RecordLayout(), [], []);
  readonly hasher = new Hasher();
  readonly diagnostics: Diagnostic[] = [];
  /** The open defsets. */
  readonly collectors: { type: Type; span: Span; defs: Def[] }[] = [];
  /** Class instances that have joined the records, and whose fields have yet to be evaluated. */
  readonly unfinished: Def[] = [];
  /** Names, or starts of names, that a statement with an error would have declared. */
  readonly lost = new Set<string>();
  /** The file being compiled. */
  unit: Inclusion | undefined = undefined;
  /** Concatenations that may extend their first list in place. */
  readonly appends = new Set<Span>();
  lazy: boolean;
  private readonly turnsLazy: ((records: Records) => boolean) | undefined;
  readonly listener: Listener | undefined;
  /** Passed in, because operators compile their operands with the code of this folder. */
  readonly compileOperator: (node: OperationNode | Paste, scope: LexicalScope, asText: boolean) => Expr;
  /** Variables are numbered as they are declared. An expression that reads no older one than its own is constant. */
  variableCount = 0;
  oldestRead = 0;
  /** Whether a multiclass's NAME has been read. */
  readName = false;
  private readonly reported = new Set<string>();
  errors = 0;

  constructor(
    lazy: boolean | ((records: Records) => boolean),
    listener: Listener | undefined,
    compileOperator: Evaluator["compileOperator"],
  ) {
    this.compileOperator = compileOperator;
    this.lazy = lazy === true;
    this.turnsLazy = typeof lazy === "function" ? lazy : undefined;
    this.listener = listener;
  }

  /** Whether a field is one of the library's that gives way to anything of the client's with its name. */
  givesWay(field: RecordField): boolean {
    return this.closedFields.has(field.key) && this.records.provenance.isLibrary(field.span);
  }

  classDefined(): void {
    this.lazy ||= this.turnsLazy?.(this.records) ?? false;
  }

  /** An error in a class is reported for the first record that meets it. */
  report(diagnostic: Diagnostic): void {
    if (diagnostic.severity === "error") {
      const key = `${diagnostic.span?.source.path}:${diagnostic.span?.start}:${diagnostic.message}`;
      if (this.reported.has(key)) return;
      this.reported.add(key);
      if (++this.errors > LIMITS.errors) this.giveUp(`stopped after ${LIMITS.errors} errors`, diagnostic.span);
    }
    this.diagnostics.push(diagnostic);
  }

  giveUp(message: string, span: Span | undefined): never {
    this.diagnostics.push(error(message, span));
    throw new GiveUp();
  }

  /** Reports what was thrown while working at `span`. */
  recover(thrown: unknown, span: Span | undefined, def?: Def, expansion?: DefmExpansion): void {
    const fault = asFault(thrown, span);
    if (fault !== ECHO) this.report(fault.toDiagnostic(def, originOf(def ? def.expansion : expansion)));
    if (fault instanceof Exhausted) throw new GiveUp();
  }

  /** Compiles an included file. */
  within(include: Include, compile: (unit: Inclusion) => void): void {
    const outer = this.unit;
    const unit = outer?.includes.get(include.start);
    if (!unit) throw new EvaluationFault("at most one comment may stand between 'include' and its path", include);
    this.unit = unit;
    compile(unit);
    this.unit = outer;
  }

  isLost(name: string): boolean {
    for (const start of this.lost) if (name.startsWith(start)) return true;
    return false;
  }

  unknown(what: string, name: Name, candidates: Iterable<string>): EvaluationFault {
    if (this.isLost(name.text)) return ECHO;
    return new EvaluationFault(`unknown ${what} '${name.text}'${didYouMean(name.text, candidates)}`, name);
  }

  declared(kind: SymbolKind, name: string, span: Span, type?: Type): void {
    this.listener?.declaration({ kind, name, span, type: type?.toString() });
  }

  referred(name: Name, kind: SymbolKind, span: Span, type?: Type): void {
    this.listener?.reference(name, { kind, name: name.text, span, type: type?.toString() });
  }
}

export function duplicate(name: string, span: Span, first: Span): EvaluationFault {
  const fault = new EvaluationFault(`'${name}' is already defined`, span);
  return first === span ? fault : fault.note(`'${name}' is first defined`, first);
}
