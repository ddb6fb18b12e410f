// Tells whether parts of two models, read at different times, are the same but for their places in the source.
import { Def } from "../../../dsl/index.ts";

/** The keys under which a model keeps parts that it shares. Each pair of those is compared once. */
const SHARED = new Set(["form", "kind", "layout", "alternatives", "picks", "shape", "traits", "type"]);

function isOperandUse(part: { type?: unknown; operand?: unknown }): part is { operand: { name: string } } {
  return part.type === "operand" && part.operand !== undefined;
}

export class Likeness {
  private readonly verdicts = new Map<unknown, { readonly other: unknown; readonly isSame: boolean }>();

  /** For parts that may be met again. */
  isSame(a: unknown, b: unknown): boolean {
    const known = this.verdicts.get(a);
    if (known !== undefined && known.other === b) return known.isSame;
    const isSame = this.compare(a, b);
    this.verdicts.set(a, { other: b, isSame });
    return isSame;
  }

  private compare(a: unknown, b: unknown): boolean {
    if (a === b) return true;
    if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return typeof a === "function";
    // A record leads to the whole evaluation. What the model took from it is compared where the model keeps that.
    if (a instanceof Def) return b instanceof Def && a.name === b.name;
    if (Array.isArray(a)) {
      if (!Array.isArray(b) || a.length !== b.length) return false;
      for (let at = 0; at < a.length; at++) if (a[at] !== b[at] && !this.compare(a[at], b[at])) return false;
      return true;
    }
    if (a instanceof Map || a instanceof Set) {
      return (
        (b instanceof Map || b instanceof Set) && a.size === b.size && (a.size === 0 || this.compare([...a], [...b]))
      );
    }
    // A text or a rule names one of its form's operands, and those are compared where the form lists them.
    if (isOperandUse(a)) return isOperandUse(b) && a.operand.name === b.operand.name;
    let keys = 0;
    for (const key in a) {
      const x: unknown = a[key as keyof object];
      const y: unknown = b[key as keyof object];
      keys++;
      if (x === y || key === "origin" || key === "encodingOrigin" || key === "span") continue;
      if (!(SHARED.has(key) ? this.isSame(x, y) : this.compare(x, y))) return false;
    }
    for (const _ in b) keys--;
    return keys === 0;
  }
}
