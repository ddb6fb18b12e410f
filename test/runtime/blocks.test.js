// Record directives in a description of one's own.
import test from "ava";
import { loadCodecs, loadTarget } from "tdgen";
import { scratch } from "../support/cli.js";
import { assembleToHex, faultsOf } from "../support/codec.js";

const { v8 } = await loadCodecs("test/runtime/targets/tasks.td");
const task = (...lines) => [".task main", ...lines, ".end_task"].join("\n");

test("settings, defaults and formulas fill a record in the target's byte order", (t) => {
  t.is(assembleToHex(v8, task(".task_stack 257")), "02 03 00 00");
  t.is(assembleToHex(v8, `${task(".task_priority 0", ".task_stack size")}\nsize = 256 * pages(1025)`), "05 00 00 80");
});

test("a value that is worked out must fit too", (t) => {
  t.deepEqual(
    faultsOf(() => v8.assemble(task(".task_stack 65536"), "a.s")),
    ["a.s:1:1: stack_pages would be 256, and must be 0 to 255"],
  );
});

for (const [line, expected] of [
  ['def : RecordField<Task, "a", "stak + 1">;', /names 'stak', which is not defined before it; did you mean 'stack'/],
  ['def : RecordField<Task, "a", "a">;', /names 'a', which is not defined before it/],
  ['def : RecordField<Task, "a", "(stack">;', /in the formula, expected '\)'/],
  ['def : RecordSetting<Task, "stack">;', /the name 'stack' is taken/],
  ['def : RecordSetting<Task, "a">, RecordBits<1, 1, 3>;', /bit 3 of byte 1 is taken/],
  ['def : RecordSetting<Task, "a">, RecordBits<3, 2, 0>;', /Byte is 3, and must be 0 to 2/],
  ['def : RecordLimit<Task, "priorty", "", "1">;', /did you mean 'priority'/],
  ['def : AsmFunction<"f", ["x"], "f(x)">;', /names 'f', which is not defined before it/],
]) {
  test(`a description is refused with ${line}`, (t) => {
    const folder = scratch(t, { "a.td": `include "tasks.td"\n${line}` });
    t.regex(faultsOf(() => loadTarget(`${folder}/a.td`, { includeDirs: ["test/runtime/targets"] }))[0], expected);
  });
}
