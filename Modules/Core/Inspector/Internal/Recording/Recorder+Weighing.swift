import Core

/// How much memory the actions of the current segment hold, as far as they have been weighed.
struct Scale {
  private static let limit: Int = 16 << 20
  /// So many actions share the cost of starting a task.
  private static let backlog: Int = 8

  let isOn: Bool
  var isWeighing: Bool = false
  var count: Int = 0
  var weighed: Int = 0
  var bytes: Int = 0

  var isFull: Bool { bytes > Self.limit }

  /// Returns whether to start weighing.
  mutating func addAction() -> Bool {
    count += 1
    guard isOn, !isWeighing, count - weighed >= Self.backlog else { return false }
    isWeighing = true
    return true
  }

  mutating func reset() { (count, weighed, bytes) = (0, 0, 0) }
}

// Large actions fill a segment early. Weighing one takes reflection, which costs as much as a hundred
// dispatches, so a task does it, a moment later.
extension Recorder {
  private static var batch: Int { 128 }

  @inline(never)
  func startWeighing() {
    Task.detached(priority: .medium) { [self] in
      while weighBatch() { try? await Task.sleep(for: .milliseconds(2)) }
    }
  }

  /// Returns whether there was anything to weigh.
  @discardableResult
  func weighBatch() -> Bool {
    let (actions, start, segment) = lock.withLock { progress in
      let start = progress.scale.weighed
      let actions = Array(self.actions[start...].prefix(Self.batch))
      if actions.isEmpty { progress.scale.isWeighing = false }
      return (actions, start, progress.segmentCount)
    }
    let bytes = actions.reduce(0) { sum, action in
      sum + min(estimatedBytes(of: action, entersObjects: false), Int.max / Self.batch / 2)
    }
    record { progress in
      guard progress.segmentCount == segment, progress.scale.weighed == start else { return }
      progress.scale.weighed += actions.count
      progress.scale.bytes += bytes
    }
    return !actions.isEmpty
  }
}
