import Core

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Brings `Task { }` under a driver, through the runtime's hook for the global executor.
///
/// The hook belongs to the whole process, so it is set once and never removed. It takes only the
/// jobs of a driver that asked for them, and passes on all others.
enum GlobalJobs {
  private typealias Enqueue = @convention(c) (UnsafeRawPointer) -> Void
  private typealias Hook = @convention(c) (UnsafeRawPointer, Enqueue) -> Void

  /// Sets the hook when it is first read, and says whether this runtime has one.
  static let isHooked: Bool = {
    guard let slot else { return false }
    _ = earlierHook
    slot.pointee = { job, enqueue in
      if Driver.current?.capture(unsafeBitCast(job, to: UnownedJob.self)) == true { return }
      if let hook = GlobalJobs.earlierHook { hook(job, enqueue) } else { enqueue(job) }
    }
    return true
  }()

  private static let earlierHook: Hook? = slot?.pointee

  private static var slot: UnsafeMutablePointer<Hook?>? {
    dlsym(dlopen(nil, RTLD_NOW), "swift_task_enqueueGlobal_hook")?
      .assumingMemoryBound(to: Hook?.self)
  }
}

extension Driver {
  private static let moving: ThreadLocalPointer = ThreadLocalPointer()

  /// The explorer's driver that is making a move on this thread. It is not retained.
  static var onThisThread: Driver? {
    get { moving.slot.pointee.map { Unmanaged.fromOpaque($0).takeUnretainedValue() } }
    set { moving.slot.pointee = newValue.map { Unmanaged.passUnretained($0).toOpaque() } }
  }

  /// The explorer's driver on whose behalf this code runs, here or on the main actor.
  static var current: Driver? {
    if let driver = onThisThread { return driver }
    guard MainQueue.isCurrent, let driver = EffectExecutor.inherited.get()?.driver else {
      return nil
    }
    return driver.options?.contains(.mainActor) == true ? driver : nil
  }
}
