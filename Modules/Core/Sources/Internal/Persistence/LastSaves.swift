/// The saves that no store waits for: those made as a store is released, or the app leaves the screen.
enum LastSaves {
  /// By the name of their storage. It is static because the next store to load that file has
  /// nothing else in common with the one that was released.
  private static let running: Locked<[String: Task<Void, Never>]> = Locked([:])

  static func run(for name: String?, _ save: @escaping @Sendable () async -> Void) {
    running.withLock { running in
      let earlier = name.flatMap { running[$0] }
      let task = Task.detached {
        await earlier?.value
        await save()
      }
      guard let name else { return }
      running[name] = task
      Task.detached {
        await task.value
        Self.running.withLock { if $0[name] == task { $0[name] = nil } }
      }
    }
  }

  static func wait(for name: String?) async {
    await running.withLock { running in name.flatMap { running[$0] } }?.value
  }
}
