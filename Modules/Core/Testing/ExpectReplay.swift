import Core
import Foundation

/// Makes a regression test of a recording: it fails at the first step at which today's reducers
/// change the state in another way than they did when it was recorded.
public func expectReplay<ActionType: Action & Decodable>(
  of recording: URL, as type: ActionType.Type,
  fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
) throws where ActionType.StateType: Decodable {
  let recording = try Recording<ActionType>(Data(contentsOf: recording))
  var state = recording.timeline.state
  for (step, (action, recorded)) in zip(1..., zip(recording.timeline.actions, recording.changes)) {
    let old = state
    action.reduce(&state)
    if recorded.match(from: old, to: state, version: recording.version) { continue }
    let today = RecordedChanges(from: old, to: state)
    return TestLine(fileID: fileID, filePath: filePath, line: line).fail(
      """
      Step \(step), \(render(action)), no longer does what was recorded.
        recorded: \(recorded.summary)
        today:    \(today.summary)
      """)
  }
}

extension RecordedChanges {
  fileprivate var summary: String { first.isEmpty ? "no change" : first.joined(separator: ", ") }
}
