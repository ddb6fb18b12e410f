import { fenceFor } from "../runtime/diagnostics/wording.ts";

export function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
