// The attributes of the functions that a module declares or defines, which a call may need before they are read.
import type { Source } from "../../../runtime/diagnostics/index.ts";
import type { AttributeGroups } from "./attributes.ts";
import { Tokens } from "./tokens.ts";

/** Comments and strings, and a function's heading up to its name. */
const HEADINGS = /;[^\n\r]*|\/\*[\s\S]*?\*\/|"[^"]*"|(?<![\w.$%@!-])(?:define|declare)\s[^@]*(@(?:"[^"]*"|[-\w.$]+))/g;
const AFTER_ATTRIBUTES = /^(\{|define|declare|attributes|[@!%$].*|)$/;

export class CalleeAttributes {
  private readonly source: Source;
  private readonly groups: AttributeGroups;
  /** Where each function's parameters start. */
  private starts: Map<string, number> | undefined = undefined;
  private readonly known = new Map<string, ReadonlySet<string>>();

  constructor(source: Source, groups: AttributeGroups) {
    this.source = source;
    this.groups = groups;
  }

  /** Their names. `global` is spelt as in the input. */
  of(global: string): ReadonlySet<string> {
    const known = this.known.get(global);
    if (known) return known;
    this.starts ??= new Map(
      Array.from(this.source.text.matchAll(HEADINGS), ({ 0: text, 1: name, index }) => [name, index + text.length]),
    );
    const names = new Set<string>();
    const start = this.starts.get(global);
    if (start !== undefined) {
      const tokens = new Tokens(this.source);
      tokens.moveTo(start);
      tokens.skip();
      while (!AFTER_ATTRIBUTES.test(tokens.text)) for (const { name } of this.groups.read(tokens)) names.add(name);
    }
    this.known.set(global, names);
    return names;
  }
}
