// What one reading of a description leaves for the next: operands and forms, under the stamps of their records.
// Their origins stay those of the reading that made them, so nothing may report a position from them.
import type { Def } from "../../../dsl/index.ts";
import { RecordStamps, Stamps } from "../../../dsl/values/stamps.ts";
import { memoize, remember } from "../../../runtime/memo.ts";
import type { SharedOperands } from "../operands/operands.ts";
import type { SharedResults } from "../records/features.ts";
import { allowedBy } from "../records/record-fields.ts";
import type { Form } from "../types/index.ts";
import type { Candidate } from "./candidates.ts";
import type { Frame } from "./frames.ts";
import type { Signature } from "./signatures.ts";

export interface KeptForms {
  readonly results: SharedResults<string, Form>;
  /** Stands for everything that the candidate's form is read from. */
  keyOf(candidate: Candidate): string;
}

type Results = Pick<SharedOperands, "kinds" | "slots"> & { readonly forms: KeptForms["results"] };

export class ModelMemory {
  private readonly stamps = new Stamps();
  /** By the features of all the processors, as each result says which of them it is right for. */
  private readonly results = new Map<string, Results>();

  /** In entries, each of which holds a few hundred bytes. */
  get size(): number {
    return [...this.results.values()].reduce(
      (size, { forms, kinds }) => size + forms.size + kinds.size,
      this.stamps.size,
    );
  }

  /** Starts a reading of records that were evaluated without errors. */
  open(processors: readonly Def[]): { operands: SharedOperands; forms: KeptForms } {
    const { stamps } = this;
    const records = new RecordStamps(stamps);
    const features = processors.map((def) => records.of(def.defs("Features"))).join();
    const { kinds, slots, forms } = remember(this.results, features, () => ({
      kinds: new Map(),
      slots: new Map(),
      forms: new Map(),
    }));
    const ofFrame = memoize(({ fixed, layout: { origin, ...layout } }: Frame) =>
      stamps.of(JSON.stringify([fixed, layout, origin.span.source.path])),
    );
    const ofSignature = memoize(({ text, aliases, entries, priority, rules }: Signature) => {
      const operands = entries.map(
        ({ list, name, value }) => `${list} ${name} ${typeof value === "number" ? value : `#${records.of(value)}`}`,
      );
      return stamps.of(JSON.stringify([text, aliases, priority, records.of(rules), operands.join()]));
    });
    const ofFormat = memoize(
      (def: Def) => `${def.has("Defaults") && records.of(def.dag("Defaults"))} ${allowedBy(def)}`,
    );
    const keyOf = ({ shape: { frame, signature, suffix }, encoding: { def, instruction } }: Candidate): string =>
      `${ofFrame(frame)} ${ofSignature(signature)} ${ofFormat(def)};${allowedBy(instruction)};${suffix}`;
    return { operands: { kinds, slots, keyOf: (def) => records.of(def) }, forms: { results: forms, keyOf } };
  }
}
