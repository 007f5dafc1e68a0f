import Core
import Flow
import Foundation
import LiveServices
import MW
import Store

extension Command {
  static let replay: Command = Command(
    name: "replay", operands: "FILE", arity: 1...1,
    summary: "Replay a recording, with no effects",
    details: "It prints each action and its changes. Make a recording with --record.",
    options: [.step, .html],
    examples: ["replay run.jsonl", "replay run.jsonl --step 2", "replay run.jsonl --html run.html"]
  ) { invocation in
    let step = try invocation.wholeNumber(.step)
    let presenter = ReplayPresenter(
      timeline: try await readTimeline(at: invocation.operands[0]),
      console: Console(Settings(invocation)))
    if let path = invocation[.html] {
      let page = try presenter.page(openingAt: step ?? 0)
      try OutputFile(page: path).append(Data(page.utf8))
    } else if let step {
      try presenter.showState(after: step)
    } else {
      presenter.showTimeline()
    }
  }

  private static func readTimeline(at path: String) async throws -> Timeline<MainAction> {
    guard let data = try await AtomicFile(path: path).read() else {
      throw ModelError(message: "\(path): no such file. Make a recording with --record FILE.")
    }
    do {
      let recording = try Recording<MainAction>(upgrading: data)
      if recording.isCut {
        warn("The recording was cut short. It is replayed up to its last whole line.")
      }
      return recording.timeline
    } catch {
      throw ModelError(message: "\(path): \(error)")
    }
  }
}

extension Option {
  fileprivate static let step: Option = Option(
    name: "--step", value: "N", summary: "Show the state after this many actions")
  fileprivate static let html: Option = Option(
    name: "--html", value: "FILE", summary: "Write a page on which to travel through the run")
}
