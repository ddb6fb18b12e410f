// Runs every benchmark in this folder, or those whose names start with an argument: npm run bench -- amdgpu
import { readdirSync } from "node:fs";

const wanted = process.argv.splice(2);
for (const file of readdirSync(import.meta.dirname).sort()) {
  if (!file.endsWith(".js") || ["run.js", "measure.js"].includes(file)) continue;
  if (wanted.length > 0 && !wanted.some((name) => file.startsWith(name))) continue;
  console.log(`\n${file}`);
  await import(`./${file}`);
}
