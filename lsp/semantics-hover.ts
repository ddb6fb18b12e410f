// What a hover says that an instruction does: the dags of each record that states it.
import { Dag, Def, type Records, showValue, type Value } from "../dsl/index.ts";
import { Findings } from "../generator/findings.ts";
import { firstFew } from "../runtime/diagnostics/wording.ts";
import { lineOf } from "./indexer.ts";
import { codeBlock } from "./markdown.ts";

const WIDTH = 80;
const MOST_LINES = 60;
const MOST_NAMES = 4;

/** Each class that states semantics, its field of dags, and the instructions that a record of it is about. */
const STATING: readonly (readonly [string, string, (def: Def) => readonly Def[]])[] = [
  ["Performs", "Performed", (def) => [def]],
  ["Semantics", "Body", (def) => def.defs("Instructions")],
  ["Meaning", "Pattern", (def) => [def.def("Of")]],
];

export function describeSemantics(records: Records, instructions: ReadonlySet<Def>): string {
  const lines = STATING.flatMap(([className, field, instructionsOf]) =>
    // A record with a fault says nothing here: it has its diagnostic.
    new Findings().attemptEach(records.derivedFrom(className), (def) => {
      const names = instructionsOf(def).flatMap((each) => (instructions.has(each) ? each.name : []));
      if (names.length === 0 || def.list(field).length === 0) return [];
      const heading = `// ${className} of ${firstFew(names, MOST_NAMES)}${conditionOf(def)}, at ${lineOf(def.origin.at(-1)?.span ?? def.span)}`;
      return [heading, ...def.list(field).flatMap((statement) => linesOf(statement, undefined, ""))];
    }),
  ).flat();
  const rest = lines.length > MOST_LINES ? [`// and ${lines.length - MOST_LINES} more lines`] : [];
  return lines.length === 0 ? "" : codeBlock([...lines.slice(0, MOST_LINES), ...rest].join("\n"), "tablegen");
}

function conditionOf(def: Def): string {
  const names = def.has("Predicates") ? def.defs("Predicates").map(({ name }) => name) : [];
  return names.length === 0 ? "" : ` with ${names.join(" and ")}`;
}

/** As people write it: `$a` where llvm-tblgen prints `?:$a`, and with an operand a line if it is too wide. */
function linesOf(value: Value, name: string | undefined, indent: string): string[] {
  if (value === undefined && name !== undefined) return [`${indent}$${name}`];
  const label = name === undefined ? "" : `:$${name}`;
  if (!(value instanceof Dag)) return [indent + showLeaf(value) + label];
  // A list among a dag's arguments stands for its items.
  const operands = value.args.flatMap((arg, at) =>
    [arg].flat().map((item: Value) => linesOf(item, value.names[at], `${indent}  `)),
  );
  const head = `${indent}(${showLeaf(value.operator)}`;
  const whole = `${head}${operands.map(([first]) => ` ${first.trimStart()}`).join(",")})${label}`;
  if (whole.length <= WIDTH && operands.every((lines) => lines.length === 1)) return [whole];
  const ended = (lines: string[], at: number): string[] =>
    lines.with(-1, lines.at(-1) + (at < operands.length - 1 ? "," : `)${label}`));
  return operands.length === 0 ? [whole] : [head, ...operands.flatMap(ended)];
}

/** A record without a name is better known by its class. */
function showLeaf(value: Value): string {
  return value instanceof Def && value.anonymous ? `${value.classes.at(-1)}<…>` : showValue(value);
}
