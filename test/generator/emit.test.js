import { join } from "node:path";
import test from "ava";
import { generate, loadCodecs } from "tdgen";
import { scratch, scratchFile } from "../support/cli.js";
import { assembleToHex, disassembleHex } from "../support/codec.js";

const header = 'include "prelude.td"\ndef : Target { let WordSize = 1; }\n';

test("text from a description stays text in generated code", async (t) => {
  const description = `${header}def : Processor<"class">;
    def "__proto__" : Names<[Name<"\\"]);throw'{{x}}", 1>]> { let Description = "*/\\n\`\${x}"; }
    def "a\\nthrow 1" : Format<"\\nthrow 2//", 8>, Instruction<"constructor $v \\"\`", (outs), (ins __proto__:$v)> {
      bits<8> v; let Inst<7-0> = v;
    }`;
  const { class: codec } = await loadCodecs(scratchFile(t, "x.td", description));
  t.is(disassembleHex(codec, "01"), 'constructor "]);throw\'{{x}} "`');
});

test("a hook is imported by the generated code, and not run while generating", async (t) => {
  const folder = scratch(t, {
    "x.td": `${header}def : Processor<"p">;
      def : Format<"F", 8>, Instruction<"tally $n", (outs), (ins OperandHook<"./tally.ts", "tally", 8>:$n)> {
        bits<8> n; let Inst<7-0> = n;
      }`,
    "tally.ts": `import type { Operand } from "tdgen/runtime";
      globalThis.tallyRan = true;
      export const tally: Operand = {
        measure: () => 0,
        print: (out, value) => out.text("|".repeat(value)),
        parse(input, values, slot) {
          for (values[slot] = 0; input.accept("|"); ) values[slot]++;
          return true;
        },
      };`,
  });
  const files = generate({ input: join(folder, "x.td"), output: join(folder, "out") });
  t.regex(files.get("p.forms.ts"), /from "\.\.\/tally\.js"/);
  t.is(globalThis.tallyRan, undefined);
  const { p } = await loadCodecs(join(folder, "x.td"));
  t.is(assembleToHex(p, "tally |||"), "03");
  t.is(disassembleHex(p, "02"), "tally ||");
});

test("processors with the same instructions share a table", (t) => {
  const description = `${header}def Unused : SubtargetFeature<"unused">;
    def : Processor<"a">; def : Processor<"b", [Unused]>;
    def : Format<"F", 8>, Instruction<"nop"> { let Inst<7-0> = 0; }`;
  const files = generate({ input: scratchFile(t, "x.td", description), output: "." });
  t.deepEqual([...files.keys()].sort(), [
    "a.effects.ts",
    "a.forms.ts",
    "a.table.ts",
    "a.ts",
    "a.types.ts",
    "b.ts",
    "index.ts",
    "manifest.json",
    "target.objects.ts",
  ]);
});
