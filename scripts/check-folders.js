// Part of `npm run lint`: fails if a layer imports one above it, if folders import each other in a circle, or if two
// types share a name.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";

/** What each layer may import by a relative path. Hooks and the playground use the package's public names. */
const LAYERS = {
  runtime: [],
  tools: ["runtime"],
  dsl: ["runtime/diagnostics"],
  generator: ["dsl", "runtime", "tools", "schemas"],
  targets: [],
  lsp: ["dsl", "generator", "runtime", "tools"],
  playground: [],
  vscode: [],
  cli: ["dsl", "generator", "runtime", "tools", "lsp", "package.json"],
};

const faults = [];
/** From a folder to each folder that it imports, with a file that does so. */
const imports = new Map();
/** From a type's name to the file that declares it. */
const types = new Map();

for (const [layer, allowed] of Object.entries(LAYERS)) {
  const names = readdirSync(layer, { recursive: true }).filter((name) => name.endsWith(".ts"));
  for (const file of names.map((name) => join(layer, name.replaceAll("\\", "/")))) {
    const folder = dirname(file);
    if (!imports.has(folder)) imports.set(folder, new Map());
    const text = readFileSync(file, "utf8");
    for (const [, name] of text.matchAll(/^(?:export )?(?:abstract )?(?:interface|class|type) (\w+)/gm)) {
      // The model describes what the runtime runs, so the two have a `Form`, an `Operand` and so on each.
      const key = file.startsWith("generator/model/types/") ? `model ${name}` : name;
      if (types.has(key)) faults.push(`${file}: ${types.get(key)} has a type called ${name} too`);
      types.set(key, file);
    }
    for (const [, specifier] of text.matchAll(/(?:from |import\()"(\.[^"]*)"/g)) {
      const path = join(folder, specifier).replace(/\.js$/, ".ts");
      if (![layer, ...allowed].some((each) => `${path}/`.startsWith(`${each}/`)))
        faults.push(`${file}: ${layer}/ may not import ${path}`);
      if (path.endsWith(".ts") && existsSync(path) && !isShared(path)) imports.get(folder).set(dirname(path), file);
    }
  }
}

/** A file that imports nothing of its own layer cannot be part of a circle. */
function isShared(path) {
  const specifiers = [...readFileSync(path, "utf8").matchAll(/from "(\.[^"]*)"/g)];
  return specifiers.every(([, specifier]) => join(dirname(path), specifier).split("/")[0] !== path.split("/")[0]);
}

const finished = new Set();
function visit(folder, path) {
  if (finished.has(folder)) return;
  for (const [next, file] of imports.get(folder) ?? []) {
    if (next === folder) continue;
    const steps = [...path, { folder, file }];
    const start = steps.findIndex((step) => step.folder === next);
    if (start < 0) visit(next, steps);
    else
      faults.push(
        `folders import each other: ${[...steps.slice(start).map((step) => step.file), `${next}/`].join(" → ")}`,
      );
  }
  finished.add(folder);
}
for (const folder of imports.keys()) visit(folder, []);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
