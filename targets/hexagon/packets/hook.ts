// Where the runtime hands Hexagon's packets over. packets.td names this hook.
import type { AddressNames, BundleHook, BundleMember, Bundler, Input, Output } from "tdgen/runtime";
import { Catalog } from "./catalog.js";
import { PacketDecoder } from "./decoder.js";
import { PacketEncoder } from "./encoder.js";
import { membersOf } from "./members.js";
import { PacketPrinter } from "./printer.js";
import type { HexagonOperandTraits, HexagonTraits, Parameters } from "./traits.js";
import { PacketValues } from "./values.js";

export const packets: BundleHook<HexagonTraits, HexagonOperandTraits, Parameters> = (rows, parameters) =>
  new Packets(new Catalog(rows, parameters));

export class Packets implements Bundler {
  readonly bytes: Uint8Array;
  readonly packets: PacketValues;
  readonly brackets = "{}";
  size = 0;
  reason = "";
  private readonly encoder: PacketEncoder;
  private readonly decoder: PacketDecoder;
  private readonly printer: PacketPrinter;
  readonly catalog: Catalog;
  private isDecoded = false;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
    this.encoder = new PacketEncoder(catalog);
    this.decoder = new PacketDecoder(catalog);
    this.printer = new PacketPrinter(catalog, this.decoder);
    this.bytes = this.encoder.bytes;
    this.packets = new PacketValues(this, catalog, this.decoder);
  }

  read(input: Input): boolean {
    const isRead = this.encoder.read(input);
    this.size = this.encoder.size;
    this.reason = this.encoder.fault;
    return isRead;
  }

  grow(input: Input, room: number): void {
    this.encoder.grow(input, room);
    this.size = this.encoder.size;
  }

  reorder(): boolean {
    return this.printer.reorder();
  }

  skip(input: Input): void {
    this.encoder.reader.skip(input);
  }

  decode(bytes: Uint8Array, at: number, end: number): boolean {
    this.isDecoded = this.decoder.decode(bytes, at, end);
    this.printer.orderNumber = 0;
    this.size = this.decoder.size;
    this.reason = this.decoder.reason;
    return this.isDecoded;
  }

  print(out: Output, names?: AddressNames): void {
    this.printer.print(out, names);
  }

  members(): BundleMember[] {
    return membersOf(this.decoder.packet, this.catalog, this.printer);
  }

  list(out: Output, names: AddressNames): void {
    if (this.isDecoded) this.printer.list(out, names);
    else this.printer.listUnknown(out);
  }
}
