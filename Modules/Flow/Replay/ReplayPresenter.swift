import Core
import CoreInspector
import Foundation
import Store

/// Presents a recorded run. It has no store, so no effect can run.
package struct ReplayPresenter {
  private let timeline: Timeline<MainAction>
  private let console: Console

  package init(timeline: Timeline<MainAction>, console: Console) {
    self.timeline = timeline
    self.console = console
  }

  /// Shows each action with its changes.
  package func showTimeline() {
    let isJSON = console.style == .json
    if isJSON { console.show(["["]) }
    var left = timeline.actions.count
    forEachStep { step in
      left -= 1
      console.show(
        isJSON
          ? ["  \(JSON(members: step.jsonMembers).text)\(left > 0 ? "," : "")"]
          : step.lines(style: console.style)
      )
    }
    if isJSON { console.show(["]"]) }
  }

  /// Shows the state after a number of actions. Its JSON is that of a recording's header.
  package func showState(after step: Int) throws {
    let timeline = try timeline(at: step)
    guard console.style == .json else { return console.show(timeline.stateLines) }
    console.show([String(decoding: try timeline.stateJSON(), as: UTF8.self).sanitizedJSON])
  }

  /// A page of the whole run that opens at a step.
  package func page(openingAt step: Int) throws -> String { try timeline(at: step).html }

  private func timeline(at step: Int) throws -> Timeline<MainAction> {
    var timeline = timeline
    timeline.jump(to: step)
    guard timeline.position == step else {
      throw ModelError(
        .invalidInput, "There is no step \(step). The steps are 0 to \(timeline.actions.count).")
    }
    return timeline
  }

  private func forEachStep(_ body: (ReplayStep) -> Void) {
    var timeline = timeline
    for action in timeline.actions {
      let old = timeline.state
      timeline.stepForward()
      let new = timeline.state
      body(ReplayStep(number: timeline.position, action: action, from: old, to: new))
    }
  }
}
