// Generates one target again and again. It gives what `generate` would, and redoes little that an edit has not touched.
import { HeadStart } from "../../dsl/head-start.ts";
import { FormEmitter } from "../emit/forms.ts";
import { emitWith, type GeneratedFiles } from "../emit/target.ts";
import { evaluationOptions, type LoadOptions, loadEncodings } from "../load.ts";
import { ModelMemory } from "../model/encodings/memory.ts";
import type { Target } from "../model/types/index.ts";
import type { TargetConfig } from "./config.ts";
import { emitOptionsOf } from "./generate.ts";

/** What is kept may grow to this many times what the description needs. */
const MOST_GROWTH = 3;
/** Stands for that until the description is first free of errors. */
const FIRST_SIZE = 20_000;

export interface Reading {
  /** With no selection, and with no reliable positions in its forms. */
  readonly encodings: Target;
  /** Throws for conflicts between instructions, and for the faults of the patterns. */
  generate(): GeneratedFiles;
}

export class Regenerator {
  private readonly config: TargetConfig & LoadOptions;
  private readonly headStart = new HeadStart();
  private readonly memory = new ModelMemory();
  private readonly forms: FormEmitter;
  private firstSize: number | undefined;

  constructor(config: TargetConfig & LoadOptions) {
    this.config = config;
    this.forms = new FormEmitter(emitOptionsOf(config).hookPath);
  }

  /** It forgets nothing, so it is to be replaced once most of what it keeps is out of date. */
  get isSpent(): boolean {
    return this.size > MOST_GROWTH * (this.firstSize ?? FIRST_SIZE);
  }

  private get size(): number {
    return this.memory.size + this.forms.declarations.all.length;
  }

  /** Evaluates what comes before the edited files, which are the likeliest to be edited next. */
  anticipate(isEdited: (path: string) => boolean): void {
    this.headStart.prepare(this.config.input, evaluationOptions(this.config), isEdited);
  }

  /** Throws the description's faults, if one is in its instructions. */
  read(): Reading {
    const { config, headStart } = this;
    const { target, withSelection } = loadEncodings(config.input, { ...config, headStart }, this.memory);
    const generate = (): GeneratedFiles => {
      const files = emitWith(this.forms, withSelection(), emitOptionsOf(config));
      this.firstSize ??= this.size;
      return files;
    };
    return { encodings: target, generate };
  }
}
