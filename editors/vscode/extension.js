// @ts-check
// A manifest can name only an adapter that is inside the extension, so this finds the installed one.
const vscode = require("vscode");

/**
 * @param {vscode.ExtensionContext} context
 * @returns {void}
 */
exports.activate = function (context) {
  /** @type {vscode.DebugAdapterDescriptorFactory} */
  const factory = {
    createDebugAdapterDescriptor(session) {
      const command = vscode.workspace.getConfiguration("oclsim").get("path", "oclsim");
      return new vscode.DebugAdapterExecutable(command, ["dap"], { cwd: session.workspaceFolder?.uri.fsPath });
    },
  };
  context.subscriptions.push(vscode.debug.registerDebugAdapterDescriptorFactory("oclsim", factory));
};
