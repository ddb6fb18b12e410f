// Works out how to bring a folder up to date. It touches only files that tdgen wrote, and only if they differ.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail } from "../../runtime/diagnostics/index.ts";
import { count } from "../../runtime/diagnostics/wording.ts";
import type { GeneratedFiles } from "../emit/target.ts";
import { MANIFEST, type Manifest, NOTICE, parseManifest, RAW_OPERANDS, SELECTORS } from "./manifest.ts";

export interface FileChange {
  readonly path: string;
  /** Undefined for a file that is no longer generated. */
  readonly content: string | undefined;
}

/** Git may have checked the file out with CRLF. */
function textOf(path: string): string | undefined {
  return existsSync(path) ? new TextDecoder().decode(readFileSync(path)).replaceAll("\r\n", "\n") : undefined;
}

const hasNotice = (text: string | undefined): boolean => text?.slice(0, 4 * NOTICE.length).includes(NOTICE) ?? false;

/** The manifest comes last, so that it never lists a file that is still to be written. */
export function planChanges(folder: string, files: GeneratedFiles): FileChange[] {
  const manifest = parseManifest(textOf(join(folder, MANIFEST)) ?? "");
  const listed = manifest && new Set(manifest.files ?? filesOfVersion1(folder, manifest));

  /** A user's copy of a generated file has the notice too, so only the manifest tells them apart. */
  function isOurs(name: string, text: string): boolean {
    if (name === MANIFEST) return hasNotice(text) || hasNotice(textOf(join(folder, "index.ts")));
    return hasNotice(text) && (listed?.has(name) ?? true);
  }

  return [...new Set([...(listed ?? []), ...files.keys()])].flatMap((name): FileChange[] => {
    const path = join(folder, name);
    const [current, content] = [textOf(path), files.get(name)];
    if (current === content) return [];
    // A crash can leave a file empty, and then there is nothing to lose.
    if (!current || isOurs(name, current)) return [{ path, content }];
    return content === undefined ? [] : fail(`'${path}' was not written by tdgen, which will not replace it`);
  });
}

/** Such a manifest lists only processors. Its files are their modules, and all in the folder that those import. */
function filesOfVersion1(folder: string, { processors, selects }: Manifest): Set<string> {
  const modules = ["index", ...processors.map(({ id }) => id), ...(selects ? [SELECTORS] : [])];
  const names = new Set([RAW_OPERANDS, ...modules.map((module) => `${module}.ts`)]);
  for (const name of names) {
    const text = textOf(join(folder, name));
    if (!text || !hasNotice(text)) names.delete(name);
    else
      for (const [, module] of text.matchAll(/from "\.\/([\w-]+\.(?:forms|table|dialect|rules))\.js"/g))
        names.add(`${module}.ts`);
  }
  return names;
}

export function describeChanges({ length }: readonly FileChange[]): string {
  return length === 0 ? "up to date" : `${count(length, "file")} changed`;
}
