import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import { main, scratch } from "./cli.js";

/** An editor's end of `tdgen lsp --stdio`. Files are named relative to `folder`, and places by the text there. */
export async function startEditor(folder) {
  const server = spawn(process.execPath, [main, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const texts = new Map();
  const waiting = new Map();
  const uriOf = (name) => (name.includes(":") ? name : pathToFileURL(join(folder, name)).href);
  let version = 0;
  connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) =>
    waiting.get(uri)?.(diagnostics),
  );
  connection.listen();
  await connection.sendRequest("initialize", {
    processId: null,
    rootUri: pathToFileURL(folder).href,
    capabilities: {},
  });

  return {
    open(name, text = readFileSync(join(folder, name), "utf8")) {
      texts.set(name, text);
      const textDocument = { uri: uriOf(name), languageId: "tablegen", version: ++version, text };
      return connection.sendNotification("textDocument/didOpen", { textDocument });
    },
    edit(name, from, to) {
      texts.set(name, texts.get(name).replace(from, to));
      const change = {
        textDocument: { uri: uriOf(name), version: ++version },
        contentChanges: [{ text: texts.get(name) }],
      };
      return connection.sendNotification("textDocument/didChange", change);
    },
    /** The next diagnostics of a file that `isWanted` accepts. */
    diagnostics(name, isWanted = () => true) {
      return new Promise((resolve) => waiting.set(uriOf(name), (found) => isWanted(found) && resolve(found)));
    },
    /** Asks at the `|` in `cursor`, which without it is text of the file. */
    ask(method, name, cursor = "|", extra = {}) {
      const offset = texts.get(name).indexOf(cursor.replace("|", "")) + cursor.indexOf("|");
      const lines = texts.get(name).slice(0, offset).split("\n");
      const position = { line: lines.length - 1, character: lines.at(-1).length };
      return connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uriOf(name) },
        position,
        ...extra,
      });
    },
    symbols: (query) => connection.sendRequest("workspace/symbol", { query }),
    /** The texts that a rename at the cursor would leave, by the name of each file that it changes. */
    async rename(name, cursor, newName) {
      const { changes } = await this.ask("rename", name, cursor, { newName });
      const renamed = Object.entries(changes).map(([uri, edits]) => {
        const file = relative(folder, fileURLToPath(uri));
        const text = texts.get(file) ?? readFileSync(join(folder, file), "utf8").replace(/^\ufeff/, "");
        return [file, TextDocument.applyEdits(TextDocument.create(uri, "tablegen", 0, text), edits)];
      });
      return Object.fromEntries(renamed);
    },
    async close() {
      await connection.sendRequest("shutdown");
      const exited = new Promise((resolve) => server.on("exit", resolve));
      await connection.sendNotification("exit");
      return exited.finally(() => connection.dispose());
    },
  };
}

/** An editor on a new folder with these files, until the test ends. */
export async function editorIn(t, files) {
  const folder = scratch(t, files);
  const editor = await startEditor(folder);
  t.teardown(async () => editor.close());
  return { editor, folder };
}

/** `file:line:column` */
export const place = ({ uri, range: { start } }) => `${basename(uri)}:${start.line + 1}:${start.character + 1}`;
