// The package's generated modules import `tdgen/runtime` and `#generated/…` by name, and a worker has no import map
// to say where those are. So each module is fetched, and loaded with addresses in place of the names.
import { remember } from "tdgen/runtime";

/** The worker's bundle stands in dist/playground/. */
const DIST = new URL("../", import.meta.url);
/** An import as esbuild writes it, minified or not. */
const IMPORT = /\b(from|import) ?"(tdgen\/runtime|[.#][^"\s]+\.js)"/g;

const linked = new Map<string, Promise<string>>();

/** `path` is from dist/generated/. */
export async function importGenerated<Module>(path: string): Promise<Module> {
  return import(await link(`#generated/${path}`, DIST));
}

async function link(specifier: string, importer: URL): Promise<string> {
  if (specifier === "tdgen/runtime") return new URL("tools/index.js", DIST).href;
  const url = specifier.startsWith("#") ? new URL(specifier.slice(1), DIST) : new URL(specifier, importer);
  return remember(linked, url.href, async () => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const source = await response.text();
    const addresses = await Promise.all(Array.from(source.matchAll(IMPORT), ([, , each]) => link(each, url)));
    const rewritten = source.replace(IMPORT, (_, lead: string) => `${lead} "${addresses.shift()}"`);
    return URL.createObjectURL(new Blob([rewritten], { type: "text/javascript" }));
  });
}
