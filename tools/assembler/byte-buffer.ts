/** Assembled bytes, and where each statement's bytes end. */
export class ByteBuffer {
  bytes: Uint8Array = new Uint8Array(64);
  length = 0;
  private ends: Uint32Array = new Uint32Array(16);
  private count = 0;

  append(bytes: Uint8Array, size: number): void {
    this.overwrite(this.extend(size), bytes, size);
  }

  /** Appends `size` bytes that repeat a pattern, and end where it does. */
  fill(pattern: Uint8Array, size: number): void {
    if (size === 0) return;
    const start = this.extend(size) + (size % pattern.length);
    if (start === this.length || pattern.every((byte) => byte === 0)) return;
    this.bytes.set(pattern, start);
    for (let done = pattern.length; start + done < this.length; done *= 2)
      this.bytes.copyWithin(start + done, start, Math.min(start + done, this.length - done));
  }

  overwrite(at: number, bytes: Uint8Array, size: number): void {
    const target = this.bytes;
    for (let index = 0; index < size; index++) target[at + index] = bytes[index];
  }

  finish(): { bytes: Uint8Array; ends: Uint32Array } {
    return { bytes: this.bytes.slice(0, this.length), ends: this.ends.slice(0, this.count) };
  }

  /** Returns where the new bytes start. */
  private extend(size: number): number {
    const start = this.length;
    if (start + size > this.bytes.length) this.bytes = grown(this.bytes, new Uint8Array(3 * start + size));
    if (this.count === this.ends.length) this.ends = grown(this.ends, new Uint32Array(4 * this.count));
    this.length += size;
    this.ends[this.count++] = this.length;
    return start;
  }
}

function grown<T extends Uint8Array | Uint32Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
