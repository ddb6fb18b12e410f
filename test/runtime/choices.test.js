import test from "ava";
import { loadCodecs } from "tdgen";
import { assembleToHex, faultsOf } from "../support/codec.js";

const { lanes } = await loadCodecs("test/runtime/targets/choices.td");

test("an operand follows the fields that come after it, and decides one that has no text", (t) => {
  t.is(assembleToHex(lanes, "ld r1, [r2]\nld q[1:2], [r2, r3] wide mask:3\nst q1, r2 mask:2"), "11 22 d1 3e 11 4c");
  t.is(lanes.disassemble(Uint8Array.of(0xd1, 0x3e)), "ld q[1:2], [r2, r3] mask:3 wide\n");
  t.like(lanes.decode(Uint8Array.of(0xd1, 0x3e)).fields, { data: 1, second: 3, bank: 1 });
});

test("another alternative is refused, with the one that is needed", (t) => {
  t.deepEqual(
    faultsOf(() => lanes.assemble("st r1, r2 mask:3\nst r1, r2 mask:0\nld r1, [r2, r3]", "a.s")),
    [
      "a.s:1:4: 'r1, r2 mask:3' needs 2 of r as data, to suit its mask",
      "a.s:2:4: 'r1, r2 mask:0' has no data that suits its mask",
      "a.s:3:4: 'r1, [r2, r3]' needs nothing as second, to suit its wide",
    ],
  );
});

test("every word comes back, and exactly the valid ones are instructions", (t) => {
  const bytes = new Uint8Array(Uint16Array.from({ length: 2 ** 16 }, (_, word) => word).buffer);
  const text = lanes.disassemble(bytes);
  t.deepEqual(lanes.assemble(text).bytes, bytes);
  const data = 2 * (8 + 8 + 7);
  t.is(text.match(/^ld /gm).length, data * 8 * (1 + 8));
  t.is(text.match(/^st /gm).length, data * 8);
});
