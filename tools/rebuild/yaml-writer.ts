// A MessagePack value as the YAML that the assembler turns back into it.
import { scalarOf, TAGS } from "../assembler/yaml-scalars.ts";
import { isScalar, type Packable, type Scalar } from "../elf/message-pack.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const PLAIN = /^[a-z_.][\w.$*+-]*(?: [\w.$*+-]+)*$/i;

export function yamlLines(value: Packable): string[] {
  const inline = inlineText(value);
  if (inline !== undefined || isScalar(value)) return [inline ?? ""];
  if ("length" in value)
    return value.flatMap((item) => yamlLines(item).map((line, index) => (index === 0 ? "- " : "  ") + line));
  return [...value].flatMap(([key, item]) => {
    const [name, text] = [scalarText(key), inlineText(item)];
    return text === undefined ? [`${name}:`, ...yamlLines(item).map((line) => `  ${line}`)] : `${name}: ${text}`;
  });
}

/** For what needs no lines of its own. */
function inlineText(value: Packable): string | undefined {
  if (isScalar(value)) return scalarText(value);
  if (!("length" in value)) return value.size === 0 ? "{}" : undefined;
  return value.every((item) => typeof item === "bigint") ? `[${value.join(", ")}]` : undefined;
}

function scalarText(value: Scalar): string {
  if (value === null) return '!nil ""';
  if (typeof value === "number") return `!float ${value}`;
  if (!(value instanceof Uint8Array)) return String(value);
  const text = decoder.decode(value);
  const isString = scalarOf(text) instanceof Uint8Array && TAGS.get("!bool")?.(text) === undefined;
  return (isString ? "" : "!str ") + (PLAIN.test(text) ? text : JSON.stringify(text));
}
