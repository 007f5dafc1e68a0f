import Core

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Brings `Task { }` under a driver, through two hooks of the runtime.
///
/// They belong to the whole process, so they are set once and never removed. They act only on a
/// thread where a driver that asked for them is making a move.
enum GlobalJobs {
  // The runtime declares its hooks with Swift's calling convention and no context, which is `thin`.
  private typealias Enqueue = @convention(thin) (UnownedJob) -> Void
  private typealias EnqueueHook = @convention(thin) (UnownedJob, Enqueue) -> Void
  private typealias FindMain = @convention(thin) () -> UnownedSerialExecutor
  private typealias MainHook = @convention(thin) (FindMain) -> UnownedSerialExecutor

  /// Sets the hooks when it is first read, and says whether this runtime has them.
  static let isHooked: Bool = {
    guard let enqueueSlot, let mainSlot else { return false }
    _ = earlier
    let enqueueHook: EnqueueHook = { job, enqueue in
      if Driver.onThisThread?.capture(job, for: .global) == true { return }
      if let hook = GlobalJobs.earlier.enqueue { hook(job, enqueue) } else { enqueue(job) }
    }
    let mainHook: MainHook = { findMain in
      if Driver.onThisThread?.options?.isSuperset(of: [.mainActor, .unstructuredTasks]) == true {
        return MainActorSteps.executor.asUnownedSerialExecutor()
      }
      if let hook = GlobalJobs.earlier.main { return hook(findMain) }
      return findMain()
    }
    enqueueSlot.assumingMemoryBound(to: EnqueueHook?.self).pointee = enqueueHook
    mainSlot.assumingMemoryBound(to: MainHook?.self).pointee = mainHook
    return true
  }()

  /// It is Sendable because it holds only addresses of code.
  private struct Hooks: @unchecked Sendable {
    let enqueue: EnqueueHook? = enqueueSlot?.load(as: EnqueueHook?.self)
    let main: MainHook? = mainSlot?.load(as: MainHook?.self)
  }

  private static let earlier: Hooks = Hooks()

  private static var enqueueSlot: UnsafeMutableRawPointer? {
    dlsym(dlopen(nil, RTLD_NOW), "swift_task_enqueueGlobal_hook")
  }

  private static var mainSlot: UnsafeMutableRawPointer? {
    dlsym(dlopen(nil, RTLD_NOW), "swift_task_getMainExecutor_hook")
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
