/** Assembled bytes, and where each statement's bytes end. */
export class ByteBuffer {
  bytes: Uint8Array = new Uint8Array(1024);
  length = 0;
  private ends: Uint32Array = new Uint32Array(256);
  private count = 0;

  append(bytes: Uint8Array, size: number): void {
    if (this.length + size > this.bytes.length)
      this.bytes = grown(this.bytes, new Uint8Array(4 * (this.length + size)));
    if (this.count === this.ends.length) this.ends = grown(this.ends, new Uint32Array(4 * this.count));
    this.overwrite(this.length, bytes, size);
    this.length += size;
    this.ends[this.count++] = this.length;
  }

  overwrite(at: number, bytes: Uint8Array, size: number): void {
    const target = this.bytes;
    for (let index = 0; index < size; index++) target[at + index] = bytes[index];
  }

  finish(): { bytes: Uint8Array; ends: Uint32Array } {
    return { bytes: this.bytes.slice(0, this.length), ends: this.ends.slice(0, this.count) };
  }
}

function grown<T extends Uint8Array | Uint32Array>(old: T, larger: T): T {
  larger.set(old);
  return larger;
}
