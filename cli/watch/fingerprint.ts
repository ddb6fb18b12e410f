// Tells whether parts of two models, read at different times, are the same but for their places in the source.
import { remember } from "../../runtime/memo.ts";

const IGNORED = new Set(["origin", "encodingOrigin", "span"]);

export class Fingerprints {
  private readonly ofObjects = new WeakMap<object, number>();
  private readonly ofContents = new Map<string, number>();

  /** Equal for equal contents. Parts that are shared are looked at once. */
  of(part: object): number {
    return remember(this.ofObjects, part, () => {
      const isList = Array.isArray(part) || part instanceof Map || part instanceof Set;
      let contents = "";
      if (isList) for (const item of part) contents += `${this.text(item)},`;
      else for (const key in part) if (!IGNORED.has(key)) contents += `${key}:${this.text(part[key as keyof object])},`;
      return remember(this.ofContents, contents, () => this.ofContents.size);
    });
  }

  private text(value: unknown): string {
    if (typeof value === "object" && value !== null) return `#${this.of(value)}`;
    return typeof value === "string" ? `${value.length}"${value}` : typeof value === "function" ? "" : String(value);
  }
}
