/// A task by its address, which is good only while the task is running or suspended. It is not
/// retained, since the task of an `async let` lives in its parent's memory.
struct TaskAddress: Sendable {
  private let bits: UInt

  /// Nil if the job is no task. It must not have been run yet.
  init?(_ job: UnownedJob) {
    guard JobHeader(job).task != nil else { return nil }
    bits = unsafeBitCast(job, to: UInt.self)
  }

  private init(_ task: UnsafeCurrentTask) { bits = unsafeBitCast(task, to: UInt.self) }

  static var current: TaskAddress? { withUnsafeCurrentTask { $0.map(Self.init) } }

  var isCancelled: Bool { unsafeBitCast(bits, to: UnsafeCurrentTask.self).isCancelled }
}
