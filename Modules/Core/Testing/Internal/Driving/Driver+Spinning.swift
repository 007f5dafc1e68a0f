import Core
import Dispatch

// In a cancelled task a real `Task.sleep` throws without suspending. So the step of a loop such as
//
//     while true { try? await Task.sleep(for: .seconds(1)) }
//
// never returns, and nothing can interrupt it. A step that could be such a loop is run on another
// thread, which the test can leave behind.
extension Driver {
  /// Runs a step of an effect that was cancelled while it waited for something other than a gate or
  /// a test clock. If the step has not returned after five seconds, the test fails and goes on.
  func runOnAnotherThread(_ step: Step) {
    let (hasBegun, hasReturned) = (DispatchSemaphore(value: 0), DispatchSemaphore(value: 0))
    DispatchQueue(label: "CoreTesting.cancelledEffect").async { [self] in
      state.withLock { ($0.drivingThread, $0.isOnAnotherThread) = (.current, true) }
      Self.onThisThread = options == nil ? nil : self
      hasBegun.signal()
      step.run()
      Self.onThisThread = nil
      hasReturned.signal()
    }
    hasBegun.wait()
    defer { state.withLock { $0.isOnAnotherThread = false } }
    // In slices, so that a pause in a debugger counts as only one of them.
    for _ in 0..<50 where hasReturned.wait(timeout: .now() + .milliseconds(100)) == .success {
      return
    }
    step.executor.abandon()
    let message = Escape.ignoredCancellation(by: step.executor)
    state.withLock { $0.spinningLoop = message }
    failEvenIfClosing(message)
  }
}
