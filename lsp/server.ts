// The protocol: each request is answered from the latest index, while the worker brings that up to date.
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  createConnection,
  type Diagnostic,
  DiagnosticSeverity,
  type DocumentSymbol,
  LSPErrorCodes,
  type Position,
  ResponseError,
  type ServerCapabilities,
  SymbolKind,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
  type TextEdit,
} from "vscode-languageserver/node.js";
import { TextDocument } from "vscode-languageserver-textdocument";
import { stampOf } from "../generator/project/input-files.ts";
import { memoize, remember } from "../runtime/memo.ts";
import { Analyser, type Analysis } from "./analyser.ts";
import { complete } from "./completion.ts";
import { codeBlock } from "./markdown.ts";
import type { Declared, FileDiagnostic, Index } from "./messages.ts";
import { allMentions, findSymbols, includedFile, type Mention, mentionAt, outlineOf } from "./navigation.ts";
import { Positions } from "./positions.ts";
import { projectRoots } from "./roots.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
  definitionProvider: true,
  referencesProvider: true,
  renameProvider: true,
  documentSymbolProvider: true,
  workspaceSymbolProvider: true,
  hoverProvider: true,
  completionProvider: { triggerCharacters: ["!", "."] },
};
const SEVERITIES = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  note: DiagnosticSeverity.Information,
};
const OUTLINE_KINDS: Partial<Record<Declared["kind"], SymbolKind>> = {
  class: SymbolKind.Class,
  multiclass: SymbolKind.Module,
  field: SymbolKind.Field,
  type: SymbolKind.TypeParameter,
};

/** A buffer that is no file of this machine, such as one that has never been saved, is known by its URI. */
function pathOf(uri: string): string {
  try {
    return resolve(fileURLToPath(uri));
  } catch {
    return resolve(`/${Buffer.from(uri).toString("hex")}`);
  }
}

export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream): void {
  const connection = createConnection(input, output);
  const documents = new TextDocuments(TextDocument);
  const open = (): Map<string, TextDocument> => new Map(documents.all().map((each) => [pathOf(each.uri), each]));
  /** By root and then by URI, since two roots may include one file. */
  const published = new Map<string, Map<string, Diagnostic[]>>();
  let folders: readonly string[] = [];
  const analyser = new Analyser({
    buffers: () => new Map(Array.from(open(), ([path, document]) => [path, document.getText()])),
    problems: publish,
    failure: (message) => connection.console.error(`tdgen: internal fault, please report it: ${message}`),
  });

  function publish(root: string, problems: readonly FileDiagnostic[]): void {
    if (!open().has(root) && stampOf(root) === "") return;
    const positions = new Positions(analyser.latest(root)?.index ?? { symbols: [], files: new Map() }, open());
    const byUri = new Map<string, Diagnostic[]>([[positions.locationOf({ path: root, start: 0, end: 0 }).uri, []]]);
    for (const problem of problems) {
      const { uri, range } = positions.locationOf(problem);
      const { message, notes, code } = problem;
      remember(byUri, uri, () => []).push({
        range,
        code,
        source: "tdgen",
        severity: SEVERITIES[problem.severity],
        message: [message, ...notes.flatMap((note) => (note.place ? [] : note.message))].join("\n"),
        relatedInformation: notes.flatMap(({ message, place }) =>
          place ? { message, location: positions.locationOf(place) } : [],
        ),
      });
    }
    const stale = published.get(root)?.keys() ?? [];
    published.set(root, byUri);
    send([...stale, ...byUri.keys()]);
  }

  function send(uris: readonly string[]): void {
    for (const uri of new Set(uris)) {
      const all = [...published.values()].flatMap((each) => each.get(uri) ?? []);
      const diagnostics = [...new Map(all.map((each) => [JSON.stringify([each.range, each.message]), each])).values()];
      connection.sendDiagnostics({ uri, diagnostics });
    }
  }

  async function locate({
    textDocument,
    position,
  }: TextDocumentPositionParams): Promise<(Analysis & { positions: Positions; mention?: Mention }) | undefined> {
    const path = pathOf(textDocument.uri);
    const analysis = await analyser.analysisOf(path);
    if (analysis === undefined) return undefined;
    const positions = new Positions(analysis.index, open());
    return { ...analysis, positions, mention: mentionAt(analysis.index, path, positions.offsetOf(path, position)) };
  }

  function lineUpTo(uri: string, end: Position): string {
    return documents.get(uri)?.getText({ start: { line: end.line, character: 0 }, end }) ?? "";
  }

  connection.onInitialize(({ workspaceFolders, rootUri }) => {
    folders = (workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : [])).map(pathOf);
    return { serverInfo: { name: "tdgen" }, capabilities: CAPABILITIES };
  });
  documents.onDidChangeContent(({ document }) => analyser.schedule(pathOf(document.uri)));
  documents.onDidClose(({ document }) => {
    const path = pathOf(document.uri);
    if (stampOf(path) !== "") return analyser.schedule(path);
    // With its buffer gone, the file is no more.
    analyser.forget(path);
    const stale = published.get(path)?.keys() ?? [];
    published.delete(path);
    send([document.uri, ...stale]);
  });

  connection.onDefinition(async (params) => {
    const found = await locate(params);
    const { uri } = params.textDocument;
    const line = lineUpTo(uri, { line: params.position.line, character: 2 ** 30 });
    const place = found && (found.mention?.symbol ?? includedFile(found.index, pathOf(uri), line));
    return place && found.positions.locationOf(place);
  });

  connection.onReferences(async (params) => {
    const found = await locate(params);
    if (found?.mention === undefined) return [];
    const { symbol } = found.mention;
    return allMentions(found.index)
      .filter((mention) => mention.symbol === symbol)
      .filter(({ path, start }) => params.context.includeDeclaration || path !== symbol.path || start !== symbol.start)
      .map((place) => found.positions.locationOf(place));
  });

  connection.onRenameRequest(async ({ textDocument: { uri }, position, newName }) => {
    const renaming = await analyser.rename(pathOf(uri), documents.get(uri)?.offsetAt(position) ?? -1, newName);
    if ("refusal" in renaming) return new ResponseError(LSPErrorCodes.RequestFailed, renaming.refusal);
    const positions = new Positions({ symbols: [], files: renaming.files }, open());
    const changes = new Map<string, TextEdit[]>();
    for (const replacement of renaming.replacements) {
      const { uri, range } = positions.locationOf(replacement);
      remember(changes, uri, () => []).push({ range, newText: replacement.text });
    }
    return { changes: Object.fromEntries(changes) };
  });

  connection.onHover(async (params) => {
    const found = await locate(params);
    if (found?.mention === undefined) return undefined;
    const { mention, root, index, positions } = found;
    const { kind, name, type } = mention.symbol;
    const word = index.files.get(mention.path)?.text.slice(mention.start, mention.end) ?? "";
    const records = kind === "def" || kind === "defm" ? await analyser.describe(root, mention.symbol, word) : "";
    const value = records || codeBlock(`${kind === "def" ? kind : (type ?? kind)} ${name}`, "tablegen");
    return { contents: { kind: "markdown", value }, range: positions.locationOf(mention).range };
  });

  connection.onDocumentSymbol(async ({ textDocument }) => {
    const path = pathOf(textDocument.uri);
    const index = (await analyser.analysisOf(path))?.index;
    if (index === undefined) return [];
    const positions = new Positions(index, open());
    const item = (symbol: Declared, fields: readonly Declared[] = []): DocumentSymbol => ({
      name: symbol.name.trim() || symbol.kind,
      detail: symbol.kind === "field" ? symbol.type : symbol.kind,
      kind: OUTLINE_KINDS[symbol.kind] ?? SymbolKind.Constant,
      range: positions.locationOf({ ...symbol, end: fields.at(-1)?.end ?? symbol.end }).range,
      selectionRange: positions.locationOf(symbol).range,
      children: fields.map((field) => item(field)),
    });
    return outlineOf(index, path).map(({ symbol, fields }) => item(symbol, fields));
  });

  connection.onWorkspaceSymbol(async ({ query }) => {
    const indexes = await analyser.indexesWith(folders.flatMap(projectRoots).map(({ input }) => resolve(input)));
    const positionsIn = memoize((index: Index) => new Positions(index, open()));
    return findSymbols(indexes, query).map(({ symbol, index }) => ({
      name: symbol.name,
      kind: OUTLINE_KINDS[symbol.kind] ?? SymbolKind.Constant,
      location: positionsIn(index).locationOf(symbol),
    }));
  });

  connection.onCompletion(async ({ textDocument: { uri }, position }) => {
    return complete((await analyser.analysisOf(pathOf(uri)))?.index, pathOf(uri), lineUpTo(uri, position));
  });

  documents.listen(connection);
  connection.listen();
}
