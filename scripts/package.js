// What a package needs beyond the bundles: type declarations, and each processor's script compiled ahead of time.
import { execSync } from "node:child_process";
import { precompile } from "tdgen";

execSync("tsc --noEmit false --declaration --emitDeclarationOnly --noCheck --stripInternal --outDir dist/types", {
  stdio: "inherit",
});
await precompile("tdgen.config.json");
