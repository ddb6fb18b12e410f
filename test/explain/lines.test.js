// Each line's result, as the playground shows it. The bytes are llvm-mc 22's, and the listings llvm-objdump 22's.
import { readFileSync } from "node:fs";
import test from "ava";
import fc from "fast-check";
import gfx1030 from "tdgen/amdgpu/gfx1030";
import hexagon from "tdgen/hexagon/hexagonv68";
import { diagramHtml, effectLines, explain, SourceLines } from "tdgen/runtime";
import dg2 from "tdgen/visa/dg2";

function shown(codec, ...lines) {
  const { results, errors } = new SourceLines(codec, lines.join("\n"));
  const rows = results.map(({ line, errors, instructions, notes }) => {
    const parts = [...errors, ...instructions.map(({ bytes, text }) => `${bytes} ${text}`), ...notes];
    return `${line}: ${parts.join(" | ")}`;
  });
  return [...rows, ...errors];
}

test("a bad line leaves the others their results, and branches count hex lines", (t) => {
  t.deepEqual(shown(gfx1030, "s_branch end", "s_nop v0", "BF800003", "", "end: s_endpgm", "03 00 8g bf"), [
    "1: 01 00 82 bf s_branch 1",
    "2: expected a number, found 'v0'",
    "3: 03 00 80 bf s_nop 3",
    "5: 00 00 81 bf s_endpgm",
    "6: expected one byte in hex, such as 4f or 0x4f",
  ]);
});

test("a macro's bytes and faults are on the line that calls it", (t) => {
  t.deepEqual(shown(gfx1030, "// é", ".macro two n", "s_nop \\n", "s_endpgm", ".endm", "two 1", "two v0"), [
    "6: 01 00 80 bf s_nop 1 | 00 00 81 bf s_endpgm",
    "7: expected a number, found 'v0'",
  ]);
});

test("sections, relocations and long runs are summed up", (t) => {
  const lines = ["s_add_u32 s4, s4, g@rel32@lo+4", ".fill 100000,4,0xbf800000", ".rodata", ".long 1, 2"];
  t.deepEqual(shown(gfx1030, ...lines), [
    "1: 04 ff 04 80 00 00 00 00 s_add_u32 s4, s4, lit(0x0) | the linker fills in a symbol",
    `2: ${"00 00 80 bf s_nop 0 | ".repeat(4)}and 399984 more bytes`,
    "4: 8 bytes in .rodata",
  ]);
});

test("errors are listed up to a limit", (t) => {
  const rows = shown(gfx1030, ...Array(1200).fill("s_nop v0"));
  t.deepEqual(rows.slice(999), ["1000: expected a number, found 'v0'", "stopped after 1000 errors"]);
});

test("a packet in a listing is on its first line, with the listing's address", (t) => {
  const listing = [
    "f.o:\tfile format elf32-hexagon",
    "Disassembly of section .text:",
    "00000000 <f>:",
    "      14:\t02 82 01 f3\tf3018202 { \tr2 = add(r1,r2)",
    "\t\t\t00000014:  R_HEX_B32_PCREL_X\tg",
    "      18:\t00 c0 00 7f\t7f00c000   \tnop }  :endloop0",
    "      1c:\t04 c0 00 58\t5800c004 { \tjump 0x24 <f+0x24> }",
  ];
  t.is(shown(hexagon, ...listing)[0], "4: 02 82 01 f3 00 c0 00 7f { r2 = add(r1,r2); nop } :endloop0");
  const [jump] = new SourceLines(hexagon, listing.join("\n")).explain(7, 0).explanations;
  t.deepEqual(jump.effects.actions, ["branches to 0x24"]);
});

test("each word of a packet has its own effects", (t) => {
  const effects = (text) => explain(hexagon, text).map(({ effects }) => effectLines(effects).join());
  t.deepEqual(effects("{ r0 = add(r1,##100000); r20 = memw(r3+#8) }"), [
    "",
    "reads r1; writes r0",
    "reads r3; writes r20; loads",
  ]);
  t.deepEqual(effects("{ r0 = r1; r2 = memw(r3+#8) }"), ["reads r1, r3; writes r0, r2; loads"]);
});

test("hex gives the same instructions wherever its lines break", (t) => {
  const bytes = "41 01 01 f4 10 00 00 fa ff 02 00 06 00 00 c0 3f 00 00 81 bf".split(" ");
  const breaks = fc.array(fc.constantFrom(" ", ", ", "\n", "\r\n", "\n\n"), { minLength: 20, maxLength: 20 });
  const property = fc.property(breaks, (gaps) => {
    const { results } = new SourceLines(gfx1030, bytes.map((byte, index) => byte + gaps[index]).join(""));
    t.deepEqual(
      results.flatMap(({ instructions }) => instructions.map(({ text }) => text)),
      ["s_load_dword s5, s[2:3], 0x10 glc", "v_add_f32_e32 v0, 0x3fc00000, v1", "s_endpgm"],
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a byte code's file has its instructions on their lines, despite a bad one", (t) => {
  const lines = readFileSync("test/visa/cases/function.visaasm", "utf8").split("\n");
  const { results } = new SourceLines(dg2, lines.toSpliced(16, 0, "nonsense").join("\n"));
  t.deepEqual(
    results.filter(({ line }) => line > 15).map(({ errors, instructions }) => instructions[0]?.text ?? errors.length),
    [lines[15].trim(), 1, ...lines.slice(16, 19).map((line) => line.trim())],
  );
});

test("a byte code's lines have their instructions when a function comes before a kernel", (t) => {
  const body = Array(5).fill("fret (M1, 1)");
  const lines = ['.global_function "f"', ...body, '.kernel "k"', ...body.map(() => "ret (M1, 1)")];
  const { results } = new SourceLines(dg2, lines.join("\n"));
  t.deepEqual(
    results.map(({ line, instructions }) => [line, instructions[0].text]),
    lines.map((text, index) => [index + 1, text]).filter(([, text]) => !text.startsWith(".")),
  );
});

test("names in a diagram stay text", (t) => {
  const name = `"><b>&`;
  const html = diagramHtml([{ title: name, side: "before", bits: [{ role: "field", name, digit: name }] }]);
  t.is(html.split("&#34;&#62;&#60;b&#62;&#38;").length - 1, 4);
});
