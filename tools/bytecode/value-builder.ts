// From what a byte code's operands mean to their values. It refuses what the assembler would.
import { ChoiceOperand, CountedOperand } from "../../runtime/bytecode/groups.ts";
import { FieldOperand, ReferenceOperand } from "../../runtime/bytecode/leaves.ts";
import { RecordOperand } from "../../runtime/bytecode/record.ts";
import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import { TextReader } from "../../runtime/bytecode/text-reader.ts";
import type { ByteOperand, ByteValue, Named, NameScope } from "../../runtime/bytecode/types.ts";
import { didYouMean, fail } from "../../runtime/diagnostics/index.ts";
import { withArticle } from "../../runtime/diagnostics/wording.ts";
import { type OperandMeaning, sameMeaning, spellNumber } from "../../runtime/operands/meaning.ts";
import { MeaningParser, shown } from "../../runtime/operands/meaning-parser.ts";
import { INVALID, meaningOf } from "../../runtime/operands/operand.ts";
import { toUtf8 } from "../../runtime/text/characters.ts";
import { type ByteEncodable, type ByteMeaning, type ByteMeanings, NAMES, type NameReference } from "./instruction.ts";
import { pathOf } from "./meanings.ts";

let parser: MeaningParser | undefined;

/** Builds one instruction. Each fault is thrown as a `DiagnosticError`. */
export class ValueBuilder {
  private readonly instruction: ByteEncodable;
  private readonly scope: NameScope;

  constructor(instruction: ByteEncodable, scope: NameScope) {
    this.instruction = instruction;
    this.scope = scope;
  }

  record(record: RecordOperand, given: ByteMeanings, path = ""): RecordValue {
    const names = record.written.map(({ name }) => name);
    const unknown = Object.keys(given).find((name) => !names.includes(name) && (path === "" || name !== "record"));
    if (unknown !== undefined) {
      fail(`'${this.instruction.record}' has no operand '${pathOf(path, unknown)}'${didYouMean(unknown, names)}`);
    }
    const values: ByteValue[] = Array.from(record.slots, () => 0);
    // A flag has an earlier slot than what depends on it.
    for (const { name, slot, kind, flag } of record.written.toSorted((a, b) => a.slot - b.slot)) {
      const meaning = Object.hasOwn(given, name) ? given[name] : undefined;
      if (values[flag] !== 0) values[slot] = this.value(kind, meaning, pathOf(path, name));
      else if ((meaning ?? null) !== null)
        this.refuse(pathOf(path, name), `it needs '${[...record.slots.keys()][flag]}'`);
    }
    // To a hook, a record with an empty span is one that the text left out.
    const node = new RecordValue(record, values, 0, 1);
    const refusal = record.complete(node, this.scope, true);
    if (refusal === undefined) return node;
    if (refusal.isRule) return fail(`in '${this.instruction.record}', ${refusal.reason}`);
    const culprit = record.written.find(({ slot }) => values[slot] === refusal.node)?.name;
    if (culprit === undefined && path === "") return fail(`'${this.instruction.record}' ${refusal.reason}`);
    return this.refuse(culprit === undefined ? path : pathOf(path, culprit), `it ${refusal.reason}`);
  }

  private value(operand: ByteOperand, meaning: ByteMeaning | undefined, path: string): ByteValue {
    if (operand instanceof FieldOperand) return this.field(operand, meaning as OperandMeaning | undefined, path);
    if (operand instanceof ChoiceOperand || operand instanceof RecordOperand)
      return this.nested(operand, meaning, path);
    if (meaning === undefined) return this.missing(path);
    if (operand instanceof ReferenceOperand) return this.reference(operand, meaning, path);
    if (!(operand instanceof CountedOperand)) return this.constant(operand, meaning as OperandMeaning, path);
    const { item, min, max } = operand;
    if (!Array.isArray(meaning) || meaning.length < min || meaning.length > max) {
      return this.refuse(path, `it is a list of ${min} to ${max} items`);
    }
    return meaning.map((each, index) => this.value(item, each, pathOf(path, index)));
  }

  private nested(operand: ChoiceOperand | RecordOperand, meaning: ByteMeaning | undefined, path: string): RecordValue {
    const all = operand instanceof ChoiceOperand ? operand.alternatives : [operand];
    const fitting = all.filter((each) => fits(each, meaning ?? null));
    // Two alternatives may mean the same. An operand keeps the one that it had.
    const before = all[this.instruction.fields?.[path] ?? -1];
    const record = fitting.includes(before) ? before : fitting[0];
    if (record === undefined && meaning === undefined) return this.missing(path);
    if (record === undefined) return this.refuse(path, `its 'record' must be one of ${namesOf(operand).join(", ")}`);
    const given = record.isWrapper ? { [record.written[0].name]: meaning } : ((meaning ?? {}) as ByteMeanings);
    return this.record(record, given, path);
  }

  private field({ whole, fallback, width }: FieldOperand, meaning: OperandMeaning | undefined, path: string): number {
    if (meaning === undefined) return fallback ?? this.missing(path);
    parser ??= new MeaningParser();
    parser.context.address = this.instruction.address ?? 0;
    // Two values may mean the same. An operand that has not changed keeps the one that it had.
    const before = this.instruction.fields?.[path];
    const isValid = before !== undefined && before < 2 ** width && whole.measure(before | 0) !== INVALID;
    if (isValid && sameMeaning(meaningOf(whole, before | 0, parser.context), meaning)) return before | 0;
    const values = new Int32Array(1);
    const fault = parser.parse(whole, meaning, values, 0);
    return fault === undefined ? values[0] : this.refuse(path, fault);
  }

  private constant(operand: ByteOperand, meaning: OperandMeaning, path: string): ByteValue {
    const text = spellNumber(meaning) ?? this.refuse(path, `it cannot be ${shown(meaning)}`);
    const input = new TextReader(toUtf8(text), { comments: [], ignoreCase: true }, this.scope);
    const value = operand.parse(input);
    return value !== undefined && input.expectEnd() ? value : this.refuse(path, `it cannot be ${text}`);
  }

  private reference({ kind, width, only }: ReferenceOperand, meaning: ByteMeaning, path: string): Named {
    const { scope } = this;
    const { name, index, kind: givenKind = kind } = (meaning ?? {}) as Partial<NameReference>;
    const isIndex = index === undefined || index >>> 0 === index;
    if (givenKind !== kind || !isIndex || !(typeof name === "string" || (name === undefined && index !== undefined))) {
      return this.refuse(path, `it is ${withArticle(kind)}, with a name or an index`);
    }
    const byName = name === undefined ? undefined : scope.find(kind, name);
    const found = index === undefined ? byName : scope.at(kind, index);
    if (typeof found !== "object") {
      return this.refuse(path, found ? `'${name}' ${found}` : `there is no ${kind} number ${index}`);
    }
    // Away from its file, an instruction still has that file's names, and nothing to check them against.
    const isUnknown = typeof byName === "string" && this.instruction[NAMES] === undefined;
    const agrees = typeof byName === "object" && byName.name === found.name;
    if (name !== undefined && !isUnknown && !agrees) {
      return this.refuse(
        path,
        `${kind} number ${index} is '${found.name}', and not '${name}': give only one of the two`,
      );
    }
    const named = isUnknown && name !== undefined ? { ...found, name } : found;
    if (only?.includes(named.name) === false) this.refuse(path, `it cannot be '${named.name}'`);
    if (scope.indexOf(named) >= 2 ** width) this.refuse(path, `it reaches only the first ${2 ** width} of its kind`);
    return named;
  }

  private missing(path: string): never {
    return fail(`'${this.instruction.record}' needs the operand '${path}'`);
  }

  private refuse(path: string, fault: string): never {
    return fail(`the operand '${path}' of '${this.instruction.record}': ${fault}`);
  }
}

function fits(record: RecordOperand, meaning: ByteMeaning): boolean {
  return namesOf(record).includes(meaning === null ? "null" : `${(meaning as ByteMeanings).record}`);
}

/** What the `record` of an operand's meaning can be. */
function namesOf(operand: ByteOperand): string[] {
  if (operand instanceof ChoiceOperand) return [...new Set(operand.alternatives.flatMap(namesOf))];
  const { isBlank, isWrapper, written, name } = operand as RecordOperand;
  return isWrapper ? namesOf(written[0].kind) : [isBlank ? "null" : name];
}
