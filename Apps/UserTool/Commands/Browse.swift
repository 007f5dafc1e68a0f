import Core
import Flow
import Foundation
import LiveServices
import MW
import Store

extension Command {
  /// What runs when no command is named: the browser for a person, and otherwise `list`.
  static let bare: Command = {
    var command = Command.list
    command.run = { invocation in
      let settings = Settings(invocation)
      guard StandardStream.input.isTerminal, case .terminal(_, let usesColor) = settings.textStyle,
        !settings.isDumbTerminal, !list.options.contains(where: invocation.has)
      else { return try await list.run(invocation) }
      try await browse(invocation, usesColor: usesColor)
    }
    return command
  }()

  /// Runs the browser until it is left, and then saves what it keeps.
  @MainActor
  private static func browse(_ invocation: Invocation, usesColor: Bool) async throws {
    guard !(invocation.has(.verbose) && StandardStream.error.isTerminal) else {
      throw ModelError(.invalidInput, "--verbose would write over the browser. Add 2>FILE.")
    }
    let app = try await App(invocation, running: App.features)
    let browser = BrowserPresenter(
      store: app.store, program: UserTool.program,
      source: try app.dependencies.settings.source.name, usesColor: usesColor,
      features: App.features.flatMap(\.shortcuts),
      history: { app.dependencies.history.timeline }, now: { .now })
    app.store.dispatch(.browser(.sourceDescribed(try app.dependencies.traits())))
    app.store.dispatch(.directory(.listRequested()))
    let signal = await BrowserLoop(browser).run()

    let unconfirmed = browser.unconfirmed.map { "Not confirmed, so check the source: \($0)." }
    (unconfirmed + (await app.flush())).forEach(warn)
    invocation.traceFile.writeOrWarn()
    exit(signal.map { 128 + $0 } ?? (unconfirmed.isEmpty ? 0 : 1))
  }
}
