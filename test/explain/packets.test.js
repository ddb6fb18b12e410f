import test from "ava";
import codec from "tdgen/hexagon/hexagonv68";
import { explain } from "tdgen/runtime";

test("a packet is explained word by word, with its extender and its duplex", (t) => {
  const words = explain(codec, "{ r0 = add(r1,##100000); r2 = #1; r3 = #2 }");
  t.deepEqual(
    words.map(({ problem }) => problem),
    [undefined, undefined, undefined],
  );
  t.deepEqual(
    words.slice(0, 2).map(({ text }) => text),
    ["immext(#99968)", "r0 = add(r1,##100000)"],
  );
  t.deepEqual(words[2].text.split("; ").sort(), ["r2 = #1", "r3 = #2"]);
  for (const { fields, bytes } of words) {
    const pieces = fields.flatMap((field) => field.pieces).sort((a, b) => b.low - a.low);
    t.is(Number.parseInt(pieces.map(({ digits }) => digits).join(""), 2), Buffer.from(bytes).readUInt32LE());
  }
  const parseBits = words[1].fields.find(({ role }) => role === "bundle");
  t.like(parseBits.pieces, [{ high: 15, low: 14, digits: "01" }]);
});
