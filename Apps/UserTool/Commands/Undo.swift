import Flow
import Store

extension Command {
  static let undo: Command = Command(
    name: "undo", summary: "Reverse the last write to this source",
    details: "It goes back 50 writes, across runs, and refuses if the record has changed since.",
    options: [.skip], examples: ["undo", "undo --skip"]
  ) { invocation in
    try await UndoPresenter(store: invocation.makeStore(), console: invocation.makeConsole())
      .show(invocation.has(.skip) ? .skipRequested : .requested)
  }
}

extension Option {
  fileprivate static let skip: Option = Option(
    name: "--skip", summary: "Forget the last write, and leave it made")
}
