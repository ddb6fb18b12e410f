// Starts the language server of the tdgen that the workspace uses, so that the editor and `tdgen gen` have one prelude.
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient, TransportKind } from "vscode-languageclient/node.js";
import { findCommandLine } from "./command-line.ts";

let client: LanguageClient | undefined;
/** Restarts take turns. */
let restarted = Promise.resolve();

export function activate({ subscriptions }: ExtensionContext): void {
  subscriptions.push(
    commands.registerCommand("tdgen.restart", restart),
    workspace.onDidGrantWorkspaceTrust(restart),
    workspace.onDidChangeWorkspaceFolders(restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("tdgen") && restart()),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const stopping = client;
  client = undefined;
  if (stopping?.isRunning()) await stopping.dispose();
}

function restart(): Promise<void> {
  restarted = restarted
    .then(deactivate)
    .then(start)
    .catch((failure: Error) => void window.showErrorMessage(`tdgen: ${failure.message}`));
  return restarted;
}

async function start(): Promise<void> {
  // The server is code from the workspace.
  if (!workspace.isTrusted) return;
  const folders = workspace.workspaceFolders?.map(({ uri }) => uri.fsPath) ?? [];
  const module = findCommandLine(workspace.getConfiguration("tdgen").get("path", ""), folders, process.env.PATH ?? "");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "tablegen" }));
  client = new LanguageClient("tdgen", { module, args: ["lsp"], transport: TransportKind.stdio }, { documentSelector });
  await client.start();
}
