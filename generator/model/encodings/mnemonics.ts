import type { Def, Records, Value } from "../../../dsl/index.ts";
import type { FeatureSet } from "../records/features.ts";
import { assemblyName, failAt } from "../records/record-fields.ts";

/** What instructions are called on one processor. */
export class Mnemonics {
  /** From a name that is only read to the mnemonic that it stands for. */
  private readonly aliases = new Map<string, string>();
  private readonly renames: ReadonlyMap<string, Def>;
  private readonly plainAliases: ReadonlyMap<string, Def>;
  /** What the plain aliases stand for. */
  private readonly aliased: ReadonlySet<Value>;
  private readonly printed = new Set<string>();

  constructor(records: Records, features: FeatureSet) {
    const byOldName = (className: string): Map<string, Def> => {
      const defs = records.derivedFrom(className).filter((def) => features.has(def));
      return new Map(defs.map((def) => [assemblyName(def, "FromMnemonic"), def]));
    };
    this.renames = byOldName("Renamed");
    this.plainAliases = byOldName("MnemonicAlias");
    this.aliased = new Set(Array.from(this.plainAliases.values(), (def) => def.get("ToMnemonic")));
  }

  /** The name that the processor prints for an instruction. Its older names become aliases. */
  current(original: string): string {
    if (!this.renames.has(original)) {
      if (this.aliased.has(original)) this.printed.add(original);
      return original;
    }
    const older: string[] = [];
    let name = original;
    for (let rename = this.renames.get(name); rename; rename = this.renames.get(name)) {
      if (older.includes(name)) failAt(rename, undefined, `renaming '${name}' leads back to the same name`);
      older.push(name);
      name = assemblyName(rename, "ToMnemonic");
    }
    for (const alias of older) this.aliases.set(alias, name);
    this.printed.add(name);
    return name;
  }

  /** Adds the aliases whose instructions the processor has. Call it once all of those have been named. */
  finish(): ReadonlyMap<string, string> {
    for (const [alias, def] of this.plainAliases) {
      const to = def.string("ToMnemonic");
      const mnemonic = this.printed.has(to) ? to : this.aliases.get(to);
      if (mnemonic !== undefined) this.aliases.set(alias, mnemonic);
    }
    return this.aliases;
  }
}
