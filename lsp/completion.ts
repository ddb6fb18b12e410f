import { type CompletionItem, CompletionItemKind, type CompletionList } from "vscode-languageserver/node.js";
import { KEYWORDS, operatorNames, type SymbolKind } from "../dsl/index.ts";
import type { Declared, Index } from "./messages.ts";

const MOST_ITEMS = 300;

const ITEM_KINDS: Record<SymbolKind, CompletionItemKind> = {
  class: CompletionItemKind.Class,
  multiclass: CompletionItemKind.Module,
  def: CompletionItemKind.Constant,
  defm: CompletionItemKind.Constant,
  field: CompletionItemKind.Field,
  parameter: CompletionItemKind.Variable,
  variable: CompletionItemKind.Variable,
  type: CompletionItemKind.TypeParameter,
};

/** `before` is the line up to the cursor. */
export function complete(index: Index | undefined, path: string, before: string): CompletionList {
  const [, lead = "", typed = ""] = /^(.*?)(\w*)$/s.exec(before.slice(-200)) ?? [];
  const matches = (name: string): boolean => name.toLowerCase().startsWith(typed.toLowerCase());
  if (lead.endsWith("!")) {
    const labels = operatorNames()
      .map((name) => name.replace(/^!/, ""))
      .filter(matches);
    return { isIncomplete: false, items: labels.map((label) => ({ label, kind: CompletionItemKind.Operator })) };
  }
  const wanted = kindsAfter(lead);
  const isOffered = ({ kind, name, path: file }: Declared): boolean =>
    (wanted?.includes(kind) ?? (kind !== "parameter" || file === path)) && matches(name) && /^\w+$/.test(name);
  const items = new Map<string, CompletionItem>();
  for (const label of wanted ? [] : KEYWORDS.filter(matches))
    items.set(label, { label, kind: CompletionItemKind.Keyword });
  for (const { name, kind, type } of index?.symbols.filter(isOffered) ?? []) {
    if (items.size === MOST_ITEMS) return { isIncomplete: true, items: [...items.values()] };
    if (!items.has(name)) items.set(name, { label: name, kind: ITEM_KINDS[kind], detail: type ?? kind });
  }
  return { isIncomplete: false, items: [...items.values()] };
}

function kindsAfter(lead: string): readonly SymbolKind[] | undefined {
  if (/\blet\s+$|[\w>\])]\.$/.test(lead)) return ["field"];
  const statement = /\b(defm|def|class)\b[^;{]*:[^;{]*$/.exec(lead)?.[1];
  const isInArguments = lead.split("<").length > lead.split(">").length;
  if (statement === undefined || isInArguments || !/[:,]\s*$/.test(lead)) return undefined;
  return statement === "defm" ? ["multiclass", "class"] : ["class"];
}
