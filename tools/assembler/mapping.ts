/** Where a section turns from data to code and back. An object's mapping symbols say so. */
export class SectionMapping {
  readonly changes: { readonly offset: number; readonly isCode: boolean }[] = [];
  /** Bytes from here on are data, unless they are noted as something else. */
  private notedEnd = 0;

  /** Padding belongs to whatever comes before it. */
  note(kind: "code" | "padding", start: number, end: number): void {
    if (start > this.notedEnd) this.change(this.notedEnd, false);
    if (kind === "code") this.change(start, true);
    this.notedEnd = end;
  }

  private change(offset: number, isCode: boolean): void {
    if (this.changes[this.changes.length - 1]?.isCode !== isCode) this.changes.push({ offset, isCode });
  }
}
