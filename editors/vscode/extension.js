// Starts "adrvet lsp" for every file on disk, whatever its language.
const vscode = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');

let client;

async function activate() {
  const command = vscode.workspace.getConfiguration('adrvet').get('path') || 'adrvet';
  client = new LanguageClient('adrvet', { command, args: ['lsp'] }, { documentSelector: [{ scheme: 'file' }] });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`Could not run "${command} lsp". Install adrvet, or set adrvet.path.`);
  }
}

function deactivate() {
  return client?.isRunning() ? client.stop() : undefined;
}

module.exports = { activate, deactivate };
