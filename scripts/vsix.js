// Packs vscode/ into dist/tdgen.vsix, or into the file that the argument names. A .vsix is a zip with two manifests.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { zipSync } from "fflate";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const manifest = { ...readJson("vscode/manifest.json"), version: readJson("package.json").version };

const { outputFiles, metafile } = await build({
  entryPoints: ["vscode/extension.ts"],
  external: ["vscode"],
  platform: "node",
  bundle: true,
  minify: true,
  metafile: true,
  write: false,
});

const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/[^/]+/.exec(path) ?? []));
const licences = [".", ...packages].map((folder) => {
  const file = readdirSync(folder).find((name) => /^license/i.test(name));
  return `${readJson(`${folder}/package.json`).name}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
});

const files = {
  "[Content_Types].xml": `<?xml version="1.0" encoding="utf-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
  <Default Extension=".js" ContentType="application/javascript"/>
  <Default Extension=".json" ContentType="application/json"/>
  <Default Extension=".txt" ContentType="text/plain"/>
  <Default Extension=".vsixmanifest" ContentType="text/xml"/>
</Types>`,
  "extension.vsixmanifest": `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${manifest.version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`,
  "extension/package.json": JSON.stringify(manifest, undefined, 2),
  "extension/extension.js": outputFiles[0].text,
  "extension/LICENSE.txt": licences.join("\n\n"),
  "extension/language-configuration.json": readFileSync("vscode/language-configuration.json"),
  "extension/tablegen.tmLanguage.json": readFileSync("vscode/tablegen.tmLanguage.json"),
};
const entries = Object.entries(files).map(([name, content]) => [name, Buffer.from(content)]);
writeFileSync(process.argv[2] ?? "dist/tdgen.vsix", zipSync(Object.fromEntries(entries)));
