import { TokenMap } from "../text/token-map.ts";
import type { Input } from "./input.ts";
import { isRegister, type OperandMeaning, type Register, registerCalled, sameMeaning } from "./meaning.ts";
import { INVALID, type Operand } from "./operand.ts";
import type { Output } from "./output.ts";

/** A register's entry may say which register it is, where its name does not show that. */
export type NamedValue = readonly [text: string, value: number, register?: Register];

/** Values with names. The first name of a value is the one printed. */
export class Names implements Operand {
  readonly allNames: readonly NamedValue[];
  private readonly description: string;
  // Most operands of a processor are never used in a run, so these are built when first needed.
  private byValue: (string | undefined)[] | undefined = undefined;
  private byText: TokenMap<number> | undefined = undefined;

  constructor(description: string, names: readonly NamedValue[]) {
    this.allNames = names;
    this.description = description;
  }

  measure(value: number): number {
    return this.name(value) === undefined ? INVALID : 0;
  }

  print(out: Output, value: number): boolean {
    const text = this.name(value);
    return text !== undefined && out.text(text);
  }

  parse(input: Input, values: Int32Array, slot: number): boolean {
    this.byText ??= new TokenMap(this.allNames.map(([text, value]) => [text, value]));
    const value = this.byText.read(input);
    if (value === undefined)
      return input.expected(this.description, input.complaints && this.allNames.map(([text]) => text));
    values[slot] = value;
    return true;
  }

  meaning(value: number): OperandMeaning | undefined {
    return this.name(value);
  }

  spell(meaning: OperandMeaning): string | undefined {
    return this.allNames.find(([text]) => text === meaning)?.[0];
  }

  private name(value: number): string | undefined {
    if (this.byValue === undefined) {
      this.byValue = [];
      for (const [text, named] of this.allNames) this.byValue[named >>> 0] ??= text;
    }
    return value >>> 0 < this.byValue.length ? this.byValue[value >>> 0] : undefined;
  }
}

/** Registers by name. */
export class RegisterNames extends Names {
  private readonly count: number;
  private registers: readonly Register[] | undefined = undefined;

  /** `count` is the length of the runs that the names stand for. */
  constructor(description: string, names: readonly NamedValue[], count = 1) {
    super(description, names);
    this.count = count;
  }

  override meaning(value: number): Register | undefined {
    return this.all()[this.allNames.findIndex(([, named]) => named >>> 0 === value >>> 0)];
  }

  override spell(meaning: OperandMeaning): string | undefined {
    if (!isRegister(meaning)) return undefined;
    const matches = (register: Register): boolean => register.index === meaning.index && sameMeaning(register, meaning);
    return this.allNames[this.all().findIndex(matches)]?.[0];
  }

  private all(): readonly Register[] {
    this.registers ??= this.allNames.map(([text, , register]) => register ?? registerCalled(text, this.count));
    return this.registers;
  }
}
