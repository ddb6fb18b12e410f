// Packets and instructions as values, for `decode`, `encode` and the rest of the library.
import type { Assemble, Bundler, Encodable, EncodablePacket, Instruction, Packet, PacketCodec } from "tdgen/runtime";
import type { Catalog } from "./catalog.js";
import type { PacketDecoder } from "./decoder.js";
import { PacketValueReader } from "./value-reader.js";
import { PacketValueWriter } from "./value-writer.js";

export class PacketValues implements PacketCodec {
  private readonly bundler: Bundler;
  private readonly catalog: Catalog;
  private readonly reader: PacketValueReader;
  private builtWriter: PacketValueWriter | undefined = undefined;

  /** `decoder` is the one that `bundler` uses. */
  constructor(bundler: Bundler, catalog: Catalog, decoder: PacketDecoder) {
    this.bundler = bundler;
    this.catalog = catalog;
    this.reader = new PacketValueReader(catalog, decoder);
  }

  decode(bytes: Uint8Array, at: number, address: number): Instruction | undefined {
    return this.reader.first(bytes, at, address);
  }

  decodePacket(bytes: Uint8Array, at: number, address: number): Packet | undefined {
    return this.bundler.decode(bytes, at, bytes.length) ? this.reader.packet(address) : undefined;
  }

  encode(value: Encodable | EncodablePacket, assemble: Assemble): Uint8Array {
    return "instructions" in value ? this.writer.encodePacket(value, assemble) : this.writer.encode(value, assemble);
  }

  print(value: Encodable | EncodablePacket): string {
    return "instructions" in value ? this.writer.printPacket(value) : this.writer.print(value);
  }

  private get writer(): PacketValueWriter {
    this.builtWriter ??= new PacketValueWriter(this.catalog);
    return this.builtWriter;
  }
}
