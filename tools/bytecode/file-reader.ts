// Reads a byte code's text a line at a time, and collects its faults.

import { RecordValue } from "../../runtime/bytecode/record-value.ts";
import { TextReader } from "../../runtime/bytecode/text-reader.ts";
import type { NameScope } from "../../runtime/bytecode/types.ts";
import { IS_WORD } from "../../runtime/text/characters.ts";
import { Complaints } from "../../runtime/text/complaints.ts";
import { FaultLog } from "../assembler/fault-log.ts";
import type { InstructionCodec } from "./instruction-codec.ts";
import { BYTES_DIRECTIVE, NAMES_KEYWORD } from "./line-printer.ts";

export class FileReader extends TextReader {
  readonly faults: FaultLog;
  private readonly code: InstructionCodec;

  constructor(code: InstructionCodec, text: Uint8Array, path: string, scope: NameScope) {
    super(text, code.table.lexicon, scope);
    this.code = code;
    this.faults = new FaultLog(this.bytes, path);
  }

  /** Calls `statement` for each line that has one. Where it fails, it is run again to learn why. */
  eachLine(statement: () => boolean): void {
    for (; this.at < this.bytes.length; this.nextLine()) {
      if (this.atEnd()) continue;
      const start = this.at;
      if (statement()) continue;
      const complaints = new Complaints();
      this.complaints = complaints;
      this.at = start;
      const isRight = statement();
      this.complaints = undefined;
      if (isRight) continue;
      this.faults.add(this.refusal ?? complaints.verdict(this));
      this.refusal = undefined;
      this.at = start;
    }
  }

  /** Reads the rest of a line: an instruction's text, or its bytes. */
  instruction(): RecordValue | undefined {
    const start = this.at;
    const isBytes = this.peek() === BYTES_DIRECTIVE.charCodeAt(0) && this.accept(BYTES_DIRECTIVE);
    return isBytes ? this.instructionInBytes(start) : this.code.parse(this);
  }

  /** Reads numbers from 0 to 255, with commas between them. */
  byteList(): Uint8Array | undefined {
    const bytes: number[] = [];
    do {
      const start = this.at;
      if (!(this.integer() || this.expected("a byte"))) return undefined;
      if ((this.value < 0 || this.value > 0xff) && !this.reject(start, "does not fit in a byte")) return undefined;
      bytes.push(this.value);
    } while (this.accept(","));
    return Uint8Array.from(bytes);
  }

  /** Reads a word, or any text in quotes. */
  anyName(what: string): string | undefined {
    const name = this.name(IS_WORD);
    if (name === undefined) this.expected(what);
    return name;
  }

  private instructionInBytes(start: number): RecordValue | undefined {
    const bytes = this.byteList();
    const scope = bytes && this.listedNames();
    if (bytes === undefined || scope === undefined || !this.expectEnd()) return undefined;
    const input = this.code.bitReader(bytes, "", scope);
    const node = this.code.decode(input);
    if (node?.end === bytes.length) return new RecordValue(node.record, node.values, start, this.at);
    this.refuse(start, `${BYTES_DIRECTIVE} takes the bytes of one instruction, and these are not`);
    return undefined;
  }

  /** A file may give its names other indexes than the bytes have, so the line may say which name each index means. */
  private listedNames(): NameScope | undefined {
    const { scope } = this;
    if (!this.accept(NAMES_KEYWORD)) return scope;
    const names = new Map<string, ReturnType<NameScope["at"]>>();
    do {
      const kind = this.anyName("a kind of name");
      if (kind === undefined || !(this.integer() || this.expected("an index"))) return undefined;
      const index = this.value;
      if (!this.expect("=")) return undefined;
      const start = this.at;
      const name = this.anyName("a name");
      const found = name === undefined ? undefined : scope.find(kind, name);
      if (typeof found === "string") this.reject(start, found);
      if (typeof found !== "object") return undefined;
      names.set(`${index} ${kind}`, found);
    } while (this.accept(","));
    // A hook may look at more of the scope than its names.
    return Object.create(scope, { at: { value: (kind: string, index: number) => names.get(`${index} ${kind}`) } });
  }
}
