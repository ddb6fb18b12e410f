// Bundles the command line and the library into dist/. Templates and schemas are compiled here, not at start-up.
import { isAscii } from "node:buffer";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import { build } from "esbuild";
import Handlebars from "handlebars";

const forBrowsers = { platform: "browser", target: "es2022", splitting: false };

/** The HTML report holds its script and its styles as text. Several bundles have the report. */
const pageTexts = new Map();
function pageText(path) {
  const options = { ...forBrowsers, entryPoints: [path], bundle: true, write: false };
  if (!pageTexts.has(path)) pageTexts.set(path, build(options));
  return pageTexts.get(path).then(({ outputFiles }) => ({ contents: outputFiles[0].text, loader: "text" }));
}

const precompile = {
  name: "precompile",
  setup(bundler) {
    bundler.onLoad({ filter: /\.hbs$/ }, ({ path }) => {
      const template = Handlebars.precompile(readFileSync(path, "utf8"), { noEscape: !path.endsWith(".html.hbs") });
      return { contents: `export default ${template};` };
    });
    bundler.onLoad({ filter: /(main\.ts|\.css)$/ }, ({ path, suffix }) =>
      suffix === "?bundle" ? pageText(path) : undefined,
    );
    bundler.onLoad({ filter: /\.schema\.json$/ }, ({ path, suffix }) => {
      if (suffix !== "?validator") return undefined;
      const ajv = new Ajv({ allErrors: true, verbose: true, code: { source: true, esm: true } });
      return { contents: standalone(ajv, ajv.compile(JSON.parse(readFileSync(path, "utf8")))) };
    });
  },
};

/** Importing one of Node's modules loads all that its getters name, which costs each start 10 ms. */
const lazyBuiltins = {
  name: "lazy built-ins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path }) => ({ path, namespace: "built-in" }));
    bundler.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};

/** Commander loads `child_process` for a kind of subcommand that tdgen has none of, which costs each start 5 ms. */
const noSubprocesses = {
  name: "no subprocesses",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      importer.includes("commander") ? { path, namespace: "empty" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: "" }));
  },
};

/** One directive needs the YAML library, so that is set up when the directive is first met, and not at each start. */
const lazyYaml = {
  name: "lazy YAML",
  setup(bundler) {
    bundler.onResolve({ filter: /\/yaml-document\.ts$/, namespace: "file" }, ({ path }) => ({
      path,
      namespace: "lazy",
    }));
    bundler.onLoad({ filter: /./, namespace: "lazy" }, () => ({
      contents:
        'export const readDocument = (...all) => require("./tools/assembler/yaml-document.ts").readDocument(...all);',
      resolveDir: ".",
    }));
  },
};

/** Backends import the runtime by the package's name, as a user's generated code does. */
const runtimeByName = {
  name: "runtime by name",
  setup(bundler) {
    bundler.onResolve({ filter: /^tdgen\// }, ({ path }) => ({ path, external: true }));
  },
};

const tablesApart = {
  name: "tables apart",
  setup(bundler) {
    // What imports a table may end up in a chunk, so the table is named from the package's root.
    bundler.onResolve({ filter: /\.table\.js$/ }, ({ path, resolveDir }) => ({
      path: `#generated/${basename(resolveDir)}/${basename(path)}`,
      external: true,
    }));
  },
};

function bundle(entryPoints, plugins, options = {}) {
  return build({
    entryPoints,
    plugins: [...plugins, lazyYaml],
    outdir: "dist",
    outbase: ".",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    target: "node20",
    external: ["vscode-languageserver", "esbuild"],
    logLevel: "warning",
    ...options,
  });
}

rmSync("dist", { recursive: true, force: true });
// As an entry point, the runtime gets chunks of its own, which a bundler can take without the tools.
await bundle(
  [
    "generator/index.ts",
    "lsp/worker.ts",
    "runtime/index.ts",
    "tools/index.ts",
    "tools/compiler/index.ts",
    "tools/emulator/index.ts",
  ],
  [precompile, lazyBuiltins],
);

/**
 * Leaves out the other commands, and the generator, which this one needs only for `--td`.
 * They become the empty module that `noSubprocesses` loads.
 */
const only = (command) => ({
  name: "only",
  setup(bundler) {
    const needed = new RegExp(`/(commands/${command}|compile|engine)\\.ts$`);
    bundler.onResolve({ filter: /\.ts$/ }, ({ path, kind }) =>
      kind === "dynamic-import" && !needed.test(path) ? { path, namespace: "empty" } : undefined,
    );
  },
});

// The command line is CommonJS, since only that can run from cached bytecode. `filename` comes from its launcher.
async function bundleCommandLine(name, entry, ...plugins) {
  await bundle({ [`cli/${name}`]: entry }, [precompile, noSubprocesses, ...plugins], {
    format: "cjs",
    splitting: false,
    minifyWhitespace: true,
    minifySyntax: true,
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "filename" },
  });
  if (!isAscii(readFileSync(`dist/cli/${name}.js`))) throw new Error("the launcher reads the command line as ASCII");
}
await Promise.all([
  bundleCommandLine("main", "cli/bin/launch.ts"),
  bundleCommandLine("verify", "generator/project/verify.ts"),
  bundleCommandLine("program", "cli/bin/main.ts"),
  ...["asm", "disasm", "isel", "run", "records"].map((command) =>
    bundleCommandLine(command, "cli/bin/main.ts", only(command)),
  ),
  bundle({ "cli/rule-lines": "generator/explain/rule-lines.ts" }, [], {
    format: "cjs",
    splitting: false,
    define: { "import.meta.url": "filename" },
    banner: { js: 'const filename = require("node:url").pathToFileURL(__filename).href;' },
  }),
]);
writeFileSync("dist/cli/package.json", '{ "type": "commonjs" }\n');

// These come second, so that `tdgen gen` is there to repair generated code that does not build.
// A folder's entry points are its index, its processors and their selectors. Its other modules have two dots in their names.
const backends = readdirSync("generated", { recursive: true }).filter((path) => /^[^.]+(\.isel)?\.ts$/.test(path));
const libraries = ["targets/amdgpu/run/index.ts", "targets/hexagon/shuffle/index.ts", "targets/visa/lowering/lower.ts"];
const tables = readdirSync("generated", { recursive: true }).filter((path) => path.endsWith(".table.ts"));
// Each table is bundled alone, so that importing a processor loads only the forms that it uses.
await bundle(
  tables.map((path) => `generated/${path}`),
  [runtimeByName],
  { splitting: false, minify: true },
);
await bundle([...backends.map((path) => `generated/${path}`), ...libraries], [runtimeByName, tablesApart]);

const catalogue = {
  name: "catalogue",
  setup(bundler) {
    const processorsOf = (target) => JSON.parse(readFileSync(`generated/${target}/manifest.json`, "utf8")).processors;
    const entries = readdirSync("generated").map((target) => [target, processorsOf(target).map(({ id }) => id)]);
    bundler.onResolve({ filter: /^playground:catalogue$/ }, ({ path }) => ({ path, namespace: "catalogue" }));
    bundler.onLoad({ filter: /./, namespace: "catalogue" }, () => ({
      contents: JSON.stringify(Object.fromEntries(entries)),
      loader: "json",
    }));
  },
};

/** The playground's worker shares the package's runtime with the processors that it loads. */
const runtimeByPath = {
  name: "runtime by path",
  setup(bundler) {
    bundler.onResolve({ filter: /^tdgen\/runtime$/ }, () => ({ path: "../tools/index.js", external: true }));
  },
};

await Promise.all([
  bundle(["playground/main.ts", "playground/style.css"], [catalogue], forBrowsers),
  bundle({ "playground/worker": "playground/worker/main.ts" }, [runtimeByPath], forBrowsers),
]);
copyFileSync("playground/index.html", "dist/playground/index.html");
