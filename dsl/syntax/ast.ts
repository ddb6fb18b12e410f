// The syntax tree. Every node is its own span, and nothing changes a node after parsing, so trees can be cached.
import type { Span } from "../../runtime/diagnostics/index.ts";

export interface Name extends Span {
  readonly kind: "name";
  readonly text: string;
}

export type TypeNode =
  | Name
  | (Span & { readonly kind: "primitive"; readonly text: "bit" | "int" | "string" | "code" | "dag" })
  | (Span & { readonly kind: "bits"; readonly width: LiteralNode })
  | (Span & { readonly kind: "list"; readonly element: TypeNode });

export interface LiteralNode extends Span {
  readonly kind: "integer" | "string" | "code" | "unset";
  /** An integer as written, or the content of a string. */
  readonly text: string;
}

/** `3`, `7-4` or `0...n`. Between angle brackets it may instead be a template argument, which may have a name. */
export interface RangePiece {
  readonly first: Expression;
  readonly last: Expression | undefined;
  readonly name: Expression | undefined;
}

/** `Name<…>`: a class or multiclass with its arguments, or bits of a value. */
export interface ReferenceNode extends Span {
  readonly kind: "reference";
  readonly name: Name;
  readonly pieces: readonly RangePiece[];
}

export interface SliceNode extends Span {
  readonly kind: "bitSlice" | "listSlice";
  readonly subject: Expression;
  readonly pieces: readonly RangePiece[];
  readonly trailingComma: boolean;
}

export interface FieldAccess extends Span {
  readonly kind: "access";
  readonly subject: Expression;
  readonly field: Name;
}

export interface Paste extends Span {
  readonly kind: "paste";
  readonly operands: readonly Expression[];
}

export interface Sequence extends Span {
  readonly kind: "bits" | "list";
  readonly items: readonly Expression[];
  readonly type: TypeNode | undefined;
}

export interface DagNode extends Span {
  readonly kind: "dag";
  readonly operator: Expression;
  readonly name: string | undefined;
  readonly items: readonly Expression[];
  readonly names: readonly (string | undefined)[];
}

/** The operands of `!cond` alternate between conditions and results. */
export interface OperationNode extends Span {
  readonly kind: "operation";
  readonly operator: string;
  readonly type: TypeNode | undefined;
  readonly operands: readonly Expression[];
}

export type Expression =
  Name | LiteralNode | ReferenceNode | SliceNode | FieldAccess | Paste | Sequence | DagNode | OperationNode;

/** A field or a template parameter. */
export interface Declaration {
  readonly kind: "declaration";
  readonly mayStayUnresolved: boolean;
  readonly type: TypeNode;
  readonly name: Name;
  readonly value: Expression | undefined;
}

/** Its span is what stands left of the `=`. */
export interface LetBinding extends Span {
  readonly kind: "binding";
  readonly name: Name;
  readonly pieces: readonly RangePiece[] | undefined;
  readonly value: Expression;
}

export interface Defvar {
  readonly kind: "defvar";
  readonly name: Name;
  readonly value: Expression;
}

export interface AssertNode {
  readonly kind: "check";
  /** Absent in a `dump`. */
  readonly condition: Expression | undefined;
  readonly message: Expression;
}

/** Text that did not parse. Errors about the names that it would have declared are not reported. */
export interface Broken {
  readonly kind: "broken";
  readonly names: readonly string[];
}

export type BodyItem = Declaration | LetBinding | Defvar | AssertNode | Broken | Include;

export interface ClassNode {
  readonly kind: "class";
  readonly name: Name;
  readonly parameters: readonly Declaration[];
  readonly parents: readonly ReferenceNode[];
  readonly body: readonly BodyItem[];
}

export interface MulticlassNode {
  readonly kind: "multiclass";
  readonly name: Name;
  readonly parameters: readonly Declaration[];
  readonly parents: readonly ReferenceNode[];
  readonly body: readonly Statement[];
}

/** Its span is its name, or the keyword when it has none. */
export interface DefNode extends Span {
  readonly kind: "def" | "defm";
  readonly name: Expression | undefined;
  readonly parents: readonly ReferenceNode[];
  readonly body: readonly BodyItem[];
}

export interface LetNode {
  readonly kind: "let";
  readonly bindings: readonly LetBinding[];
  /** A long one may still be unparsed, and can then be read only once. */
  readonly body: Iterable<Statement>;
}

export interface ForeachNode {
  readonly kind: "foreach";
  readonly name: Name;
  readonly pieces: readonly RangePiece[];
  readonly braced: boolean;
  readonly body: readonly Statement[];
}

export interface IfNode {
  readonly kind: "if";
  readonly condition: Expression;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
}

export interface DefsetNode {
  readonly kind: "defset";
  readonly type: TypeNode;
  readonly name: Name;
  readonly body: readonly Statement[];
}

export interface DeftypeNode {
  readonly kind: "deftype";
  readonly name: Name;
  readonly type: TypeNode;
}

export type Statement =
  | ClassNode
  | MulticlassNode
  | DefNode
  | LetNode
  | ForeachNode
  | IfNode
  | DefsetNode
  | DeftypeNode
  | Defvar
  | AssertNode
  | Broken
  | Include;

/** Its span is the quoted path. */
export interface Include extends Span {
  readonly kind: "include";
  readonly path: string;
}

export function textOf(span: Span): string {
  return span.source.text.slice(span.start, span.end);
}

/** A node's span alone. */
export function spanOf({ source, start, end }: Span): Span {
  return { source, start, end };
}
