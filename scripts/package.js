// What a package needs beyond the bundles: type declarations, and each processor's script compiled ahead of time.
import { execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { precompile } from "tdgen";

execSync("tsc --noEmit false --declaration --emitDeclarationOnly --noCheck --stripInternal --outDir dist/types", {
  stdio: "inherit",
});

// The package has these in place of the TypeScript in generated/. A command unpacks each when it first needs it.
await precompile("tdgen.config.json");
mkdirSync("dist/packed", { recursive: true });
for (const name of readdirSync("dist/compiled").filter((name) => /(\.cjs|-sources)$/.test(name)))
  writeFileSync(`dist/packed/${name}.gz`, gzipSync(readFileSync(`dist/compiled/${name}`)));
