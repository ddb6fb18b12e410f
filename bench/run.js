// Runs every benchmark in this folder, or those whose names contain an argument: npm run bench -- amdgpu
import { readdirSync } from "node:fs";

const wanted = process.argv.slice(2);
for (const file of readdirSync(import.meta.dirname).sort()) {
  if (!file.endsWith(".js") || ["run.js", "measure.js"].includes(file)) continue;
  if (wanted.length > 0 && !wanted.some((name) => file.includes(name))) continue;
  console.log(`\n${file}`);
  await import(`./${file}`);
}
