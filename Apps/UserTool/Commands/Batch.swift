import Core
import Flow
import LiveServices
import Store

/// What `edit`, `delete` and `import` share.
extension Command {
  /// Shows the plan of a change to many users, asks, and carries it out.
  static func runBatch(_ request: BatchRequest, _ invocation: Invocation) async throws {
    guard invocation.has(.yes) || invocation.has(.dryRun) || StandardStream.input.isTerminal else {
      throw ModelError(
        .invalidInput, "There is no terminal to ask on. Add --yes, or --dry-run to see the plan.")
    }
    let (least, most) = try (invocation.wholeNumber(.atLeast), invocation.wholeNumber(.atMost))
    guard least ?? 0 <= most ?? .max else {
      throw ModelError(.invalidInput, "--at-least is above --at-most, so no plan could pass.")
    }
    let limits = BatchLimits(atLeast: least, atMost: most)
    let presenter = try await App(invocation, running: [.batch]) { $0.isBulk = true }.presenter
    if invocation.has(.dryRun) { return try await presenter.preview(request, within: limits) }
    try await presenter.perform(
      request, within: limits, confirm: invocation.has(.yes) ? nil : { ask($0) })
  }

  /// Throws unless the command names one user, in at least `count` operands.
  static func requireOneUser(_ invocation: Invocation, operands count: Int) throws {
    if invocation.operands.count < count {
      throw ModelError(
        .invalidInput, "Too few arguments. Usage: UserTool \(invocation.command.synopsis)")
    }
    if let option = [.dryRun, .atMost, .atLeast].first(where: invocation.has) {
      throw ModelError(.invalidInput, "\(option.name) needs --where, as in --where id=3.")
    }
  }

  /// Runs a write of the user with an id. `show` also takes an email or a username, but a write must
  /// not fall on another user because an id has gone. So it says how to name one in that way.
  static func writeOne(_ id: String, _ write: () async throws -> Void) async throws {
    do {
      try await write()
    } catch let error as ModelError where error.errorCode == .notFound && Int(id) == nil {
      let field = id.contains("@") ? "email" : "username"
      throw error.reworded("\(error) To go by the \(field), use --where \(field)=\(id).")
    }
  }
}

extension Invocation {
  /// Whether there is someone to answer a question, and they have not done so in advance.
  var mayAsk: Bool { !has(.yes) && StandardStream.input.isTerminal }
}

extension Option {
  static let yes: Option = Option(name: "--yes", short: "-y", summary: "Do not ask")
  static let dryRun: Option = Option(name: "--dry-run", summary: "Only show what would be done")
  static let atMost: Option = Option(
    name: "--at-most", value: "N", summary: "Write nothing if the plan has more changes")
  static let atLeast: Option = Option(
    name: "--at-least", value: "N", summary: "Write nothing if the plan has fewer changes")
}
