import Core
import Flow
import Store

extension Command {
  static let undo: Command = Command(
    name: "undo", summary: "Reverse the last write or batch in this source",
    details: "It goes back 50 steps, across runs, and refuses if a record has changed since.",
    options: [.dryRun, .skip], examples: ["undo", "undo --dry-run", "undo --skip"]
  ) { invocation in
    if invocation.has(.dryRun), invocation.has(.skip) {
      throw ModelError(.invalidInput, "--dry-run and --skip do not go together.")
    }
    let presenter = try await App(invocation, running: [.undo]) { $0.isBulk = true }.presenter
    if invocation.has(.dryRun) { return try await presenter.previewUndo() }
    try await presenter.undo(invocation.has(.skip) ? .skipRequested : .requested)
  }

  static let history: Command = Command(
    name: "history", summary: "List what undo can reverse, the latest first", examples: ["history"]
  ) { invocation in
    try await App(invocation, running: [.undo]).presenter.showHistory()
  }
}

extension Option {
  fileprivate static let skip: Option = Option(
    name: "--skip", summary: "Forget the last write, and leave it made")
}
