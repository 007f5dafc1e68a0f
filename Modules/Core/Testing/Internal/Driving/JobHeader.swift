/// What the Swift runtime knows of a job, and has no public way to tell.
///
/// This is part of Swift's stable ABI (`Job` in swift/ABI/Task.h): four words, then 32 bits of flags
/// whose lowest byte is the kind, then a 32-bit id, which counts up. A task is itself the job that resumes it.
struct JobHeader {
  private static let taskKind: UInt8 = 0
  private static let actorKinds: ClosedRange<UInt8> = 192...194

  private static let childFlag: UInt32 = 1 << 24

  private let flags: UInt32
  private let id: UInt32

  /// The job must not have been run yet.
  init(_ job: UnownedJob) { self.init(at: unsafeBitCast(job, to: UnsafeRawPointer.self)) }

  private init(at job: UnsafeRawPointer) {
    let fields = job + 4 * MemoryLayout<Int>.size
    flags = fields.load(as: UInt32.self)
    id = fields.load(fromByteOffset: 4, as: UInt32.self)
  }

  /// The id of the task that is running.
  static var currentTask: UInt32? {
    withUnsafeCurrentTask { $0.map { Self(at: unsafeBitCast($0, to: UnsafeRawPointer.self)).id } }
  }

  /// The id of the task that the job resumes, if it is a task.
  var task: UInt32? { kind == Self.taskKind ? id : nil }

  /// Whether it is a task of a group or of `async let`.
  var isChildTask: Bool { kind == Self.taskKind && flags & Self.childFlag != 0 }

  /// Whether it runs an actor's queue. Until it has, nobody else can enter that actor.
  var isActor: Bool { Self.actorKinds.contains(kind) }

  private var kind: UInt8 { UInt8(truncatingIfNeeded: flags) }
}
