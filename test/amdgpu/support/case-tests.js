// A test for each row of a table. Code is words in hex.
import test from "ava";
import { ours } from "./ours.js";

/** `[processor, code, text]`: each gives the other. */
export function testBothWays(rows) {
  for (const [processor, code, text] of rows) {
    test(`${processor}: ${text}`, async (t) => {
      const { assemble, disassemble } = await ours(processor);
      t.deepEqual(assemble(text), { code });
      t.is(disassemble(code), text);
    });
  }
}

/** `[processor, text, code, printed]`: the code is printed as the last, if there is one. */
export function testSpellings(rows) {
  for (const [processor, text, code, printed] of rows) {
    test(`${processor} reads ${text}`, async (t) => {
      const { assemble, disassemble } = await ours(processor);
      t.deepEqual(assemble(text), { code });
      if (printed !== undefined) t.is(disassemble(code), printed);
    });
  }
}

/** `[processor, text, error]`: the last is the whole message, or a pattern for it. */
export function testRefusals(rows) {
  for (const [processor, text, error] of rows) {
    test(`${processor} refuses ${text}`, async (t) => {
      const result = (await ours(processor)).assemble(text);
      if (error instanceof RegExp) t.regex(result.error, error);
      else t.deepEqual(result, { error });
    });
  }
}
