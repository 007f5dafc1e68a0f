import Core

// The checks behind `send` and `receive`.
extension StepChecker {
  /// Returns a complaint if the action did nothing because its child is not there.
  func send(_ action: ActionType, at line: TestLine, change: (inout State) -> Void)
    -> String?
  {
    catchUp(at: line)
    requireAllReceived(before: "sending \(render(action))", at: line)
    let before = checkedState
    harness.driver.withActivity { $0 = Activity() }
    harness.send(action)
    let absentChild = harness.driver.withActivity { $0.absentChild }
    let startedNothing = harness.driver.steps.isEmpty
    catchUp(at: line)
    checkNext(change, at: line)
    guard let absentChild, startedNothing, unreceived.isEmpty, isSame(before, checkedState) else {
      return nil
    }
    return """
      \(render(action)) did nothing, because it is for a \(absentChild) that is not there. First \
      send the action that shows that child, or put the child in initState.
      """
  }

  func receive(
    _ expected: String, at line: TestLine, setbacks: @autoclosure () -> [String],
    change: (inout State) -> Void,
    mismatch: (ActionType) -> [String]
  ) {
    catchUp(at: line)
    if mode == .relaxed, let match = unreceived.firstIndex(where: { mismatch($0.action).isEmpty }) {
      unreceived = unreceived[match...]
    }
    guard let next = unreceived.first else {
      let setbacks = setbacks()
      let hint = "No effect is under way. Is its middleware in this store's list?"
      let heading = "Expected to receive \(expected), but no action came."
      return line.fail(setbacks.isEmpty ? "\(heading) \(hint)" : lines(heading, setbacks))
    }
    let differences = mismatch(next.action)
    guard !differences.isEmpty else { return checkNext(change, at: line) }
    line.fail(
      lines("Expected to receive \(expected), but another action came:", differences + setbacks()))
    checkedState = unreceived.removeFirst().state
  }

  func receiveDismiss(at line: TestLine) {
    catchUp(at: line)
    guard harness.dismissals.take() == nil else { return }
    line.fail("Expected the child to ask to be dismissed, but no middleware returned Box.dismiss.")
  }

  private func checkNext(_ change: (inout State) -> Void, at line: TestLine) {
    guard let entry = unreceived.popFirst() else { return }
    let (action, state) = (entry.action, entry.state)
    var expected = mode == .exhaustive ? checkedState : state
    change(&expected)
    checkedState = state
    guard !isSame(expected, state) else { return }
    let heading = "After \(render(action)) the state is not as expected (expected → actual):"
    line.fail(lines(heading, Difference.between(expected, state).lines))
  }

}
