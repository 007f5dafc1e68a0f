import Core
import CoreInspector

extension TestStore {
  /// Listens to the test's store, to say why an action did not come.
  static func makeRecorder(clock: TestClock) -> Recorder<ActionType> {
    Recorder(clock: clock, capacity: 1_000, keepsStates: false, isTest: true)
  }

  /// What became of the effects and actions that did not get through, as lines for a failure.
  var setbacks: [String] {
    let lines = recorder.setbacks.map { "  \($0)" }
    return lines.isEmpty ? [] : ["What became of the effects and their actions:"] + lines
  }
}
