// Node 20 cannot run TypeScript, so a generated module is bundled into one script, which `instantiate` runs.
import { basename, dirname, join, resolve } from "node:path";
import { build, type Message, type Plugin } from "esbuild";
import { DiagnosticError, error } from "../../runtime/diagnostics/index.ts";
import type { GeneratedFiles } from "../emit/target.ts";

const RUNTIME = /^tdgen\/runtime$|\/tools\/index\.[jt]s$/;
const SELECTION_RUNTIME = /^tdgen\/runtime\/isel$|\/tools\/compiler\/index\.[jt]s$/;

/** Bundles `module` of a generated folder. With `files`, the folder is those and need not exist. */
export async function compile(
  folder: string,
  module: string,
  files?: GeneratedFiles,
): Promise<{ text: string; inputs: string[] }> {
  const base = resolve(folder);
  const generated: Plugin = {
    name: "generated",
    setup(bundler) {
      bundler.onResolve({ filter: RUNTIME }, () => ({ path: "tdgen/runtime", external: true }));
      bundler.onResolve({ filter: SELECTION_RUNTIME }, () => ({ path: "tdgen/runtime/isel", external: true }));
      bundler.onResolve({ filter: /\.[jt]s$/ }, ({ path, resolveDir }) => {
        const file = resolve(resolveDir, path.replace(/\.js$/, ".ts"));
        return dirname(file) === base && files?.has(basename(file)) ? { path: file, namespace: "memory" } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: "memory" }, ({ path }) => ({
        contents: files?.get(basename(path)),
        loader: "ts",
        resolveDir: base,
      }));
    },
  };
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [join(base, `${module}.ts`)],
      bundle: true,
      write: false,
      metafile: true,
      absWorkingDir: process.cwd(),
      format: "cjs",
      target: "node20",
      minify: true,
      tsconfigRaw: {},
      logLevel: "silent",
      plugins: [generated],
    });
    return { text: outputFiles[0].text, inputs: Object.keys(metafile.inputs).map((path) => resolve(path)) };
  } catch (failure) {
    const { errors } = failure as { errors?: Message[] };
    if (errors === undefined) throw failure;
    const place = ({ location }: Message): string =>
      location ? `${location.file}:${location.line}:${location.column + 1}: ` : "";
    throw new DiagnosticError(errors.map((message) => error(`${place(message)}${message.text}`)));
  }
}
