// A listing shows which registers an instruction really names, where an earlier one has switched their banks.
import type { Entry } from "../../runtime/codec/decoder.ts";
import type { BankSwitch } from "../../runtime/codec/disassembly-rules.ts";
import type { EffectFlag, EffectsByRecord } from "../../runtime/codec/effects.ts";
import type { Form } from "../../runtime/codec/types.ts";
import type { Output } from "../../runtime/operands/output.ts";

/** After these, the next line may be reached from anywhere. */
const LEAVING: readonly EffectFlag[] = ["branches", "returns", "ends"];

export class BankTracker {
  private readonly rule: BankSwitch;
  private readonly effects: EffectsByRecord;
  private readonly out: Output;
  /** A register or a run of them, with any suffix. */
  private readonly register: RegExp;
  /** The operand of the last switch. */
  private setting = 0;

  constructor(rule: BankSwitch, effects: EffectsByRecord, out: Output) {
    this.rule = rule;
    this.effects = effects;
    this.out = out;
    this.register = new RegExp(`\\b${rule.prefix}(\\d+\\b|\\[\\d+:\\d+\\])(\\.\\w+)?`, "g");
  }

  /** Whether `follow` must see an instruction. */
  matters({ record }: Entry): boolean {
    return this.setting !== 0 || record === this.rule.record;
  }

  /** Takes in the instruction whose text runs from `start` to the end of the output, and adds comments to that. */
  follow({ record, form }: Entry, values: Int32Array, start: number): void {
    if (this.setting !== 0) this.annotate(form, values, start);
    if (record === this.rule.record) this.setting = values[form.textOrder[0]] ?? 0;
    else if (this.setting !== 0 && this.effects[record].flags?.some((flag) => LEAVING.includes(flag))) this.setting = 0;
  }

  private annotate(form: Form, values: Int32Array, start: number): void {
    const { out, rule } = this;
    const offsets = form.textOrder.flatMap((slot, index) => {
      const end = out.length;
      form.operands[slot]?.print(out, values[slot]);
      return (
        out
          .takeBack(end)
          .match(this.register)
          ?.map(() => this.bankOf(form, index) * rule.size) ?? []
      );
    });
    if (offsets.every((offset) => offset === 0)) return;
    const withComment = (text: string, numbers: string, suffix = ""): string => {
      const offset = offsets.shift() ?? 0;
      const real = numbers.replace(/\d+/g, (number) => String(Number(number) + offset));
      return offset === 0 ? text : `${text} /*${rule.prefix}${real}${suffix}*/`;
    };
    out.text(out.takeBack(start).replace(this.register, withComment));
  }

  /** Of the operand that comes at `index` in the text. */
  private bankOf({ operandNames, layout }: Form, index: number): number {
    const bits = this.rule.banks.find(
      ({ fields, formats, after }) =>
        fields.includes(operandNames[index]) &&
        (formats.length === 0 || formats.includes(layout.format)) &&
        (after === "" || after === operandNames[index - 1]),
    );
    return bits === undefined ? 0 : (this.setting % 2 ** (bits.high + 1)) >>> bits.low;
  }
}
