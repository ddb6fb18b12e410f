// Runs every benchmark in this folder, or those whose names start with an argument: npm run bench -- amdgpu
import { readdirSync } from "node:fs";

const wanted = process.argv.splice(2);
const all = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".js") && !["run.js", "measure.js"].includes(file))
  .sort();
const unknown = wanted.find((name) => !all.some((file) => file.startsWith(name)));
if (unknown !== undefined) {
  console.error(`No benchmark starts with '${unknown}'. They are: ${all.join(", ")}`);
  process.exit(2);
}
for (const file of all) {
  if (wanted.length > 0 && !wanted.some((name) => file.startsWith(name))) continue;
  console.log(`\n${file}`);
  await import(`./${file}`);
}
