import Core
import Flow
import LiveServices
import Store

extension Command {
  static let undo: Command = Command(
    name: "undo", summary: "Reverse the last write or batch in this source",
    details: "It goes back 50 steps, across runs, and refuses if what was set has changed since.\n"
      + "On a terminal it shows a batch's plan, and asks.",
    options: [.dryRun, .skip, .yes], examples: ["undo", "undo --dry-run", "undo --skip"]
  ) { invocation in
    if invocation.has(.dryRun), invocation.has(.skip) {
      throw ModelError(.invalidInput, "--dry-run and --skip do not go together.")
    }
    let presenter = try await App(invocation, running: [.undo]) { $0.isBulk = true }.presenter
    if invocation.has(.dryRun) { return try await presenter.previewUndo() }
    if invocation.has(.skip) { return try await presenter.undo(.skipRequested) }
    guard invocation.mayAsk else { return try await presenter.undo(.requested) }
    try await presenter.undo(confirm: ask)
  }

  static let history: Command = Command(
    name: "history", summary: "List what undo can reverse, the latest first", examples: ["history"]
  ) { invocation in
    try await App(invocation, running: [.history]).presenter.showHistory()
  }
}

extension Option {
  fileprivate static let skip: Option = Option(
    name: "--skip", summary: "Forget the last write, and leave it made")
}
