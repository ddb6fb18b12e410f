// Bundles the command line and the library into dist/. Templates and schemas are compiled here, not at start-up.
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import Handlebars from "handlebars";

const precompile = {
  name: "precompile",
  setup(bundler) {
    bundler.onLoad({ filter: /\.hbs$/ }, ({ path }) => {
      const template = Handlebars.precompile(readFileSync(path, "utf8"), { noEscape: !path.endsWith(".html.hbs") });
      return { contents: `export default ${template};` };
    });
    bundler.onLoad({ filter: /\.schema\.json$/ }, ({ path, suffix }) => {
      if (suffix !== "?validator") return undefined;
      const ajv = new Ajv({ allErrors: true, verbose: true, code: { source: true, esm: true } });
      return { contents: standalone(ajv, ajv.compile(JSON.parse(readFileSync(path, "utf8")))) };
    });
  },
};

// A generated folder's entry points are its index and its processors. Its other modules have two dots in their names.
mkdirSync("generated", { recursive: true });
const backends = readdirSync("generated", { recursive: true })
  .filter((path) => /^[^.]+\.ts$/.test(path))
  .map((path) => `generated/${path}`);

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: ["cli/main.ts", "generator/index.ts", "runtime/index.ts", ...backends],
  outdir: "dist",
  outbase: ".",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  mainFields: ["module", "main"],
  target: "node20",
  external: ["commander", "esbuild"],
  plugins: [precompile],
  logLevel: "warning",
});
