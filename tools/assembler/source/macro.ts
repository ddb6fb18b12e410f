import { type BodyUse, MacroBody } from "./body.ts";

export interface MacroParameter {
  readonly name: string;
  readonly isRequired: boolean;
  /** Whether it takes the rest of the statement. */
  readonly isVararg: boolean;
  readonly otherwise: number;
}

export class Macro {
  readonly name: string;
  readonly definedAt: number;
  readonly parameters: readonly MacroParameter[];
  /** What each parameter is if the call leaves it out. */
  readonly defaults: readonly number[];
  private readonly text: { readonly start: number; readonly end: number };
  /** As it is read without `.altmacro`, and with it. */
  private readonly bodies: (MacroBody | undefined)[] = [undefined, undefined];
  private uses = 0;

  constructor(name: string, definedAt: number, parameters: readonly MacroParameter[], text: Macro["text"]) {
    this.name = name;
    this.definedAt = definedAt;
    this.parameters = parameters;
    this.defaults = parameters.map(({ otherwise }) => otherwise);
    this.text = text;
  }

  body(bytes: Uint8Array, hasBareNames: boolean): MacroBody {
    const index = Number(hasBareNames);
    this.bodies[index] ??= MacroBody.of(bytes, this.text.start, this.text.end, {
      parameters: this.parameters.map(({ name }) => name),
      hasBareNames,
      countsCalls: true,
    });
    return this.bodies[index];
  }

  nextUse(values: readonly number[], calls: number): BodyUse {
    return { runs: 1, values, firstRun: this.uses++, calls };
  }
}

export class Macros {
  readonly byName = new Map<string, Macro>();
  /** How many calls there have been. */
  calls = 0;
  /** Set by `.altmacro`. */
  isAlternate = false;
  /** Cleared by `.macros_off`. */
  areOn = true;
}
