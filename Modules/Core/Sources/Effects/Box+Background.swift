extension Box {
  /// Makes background work that runs `body` again and again, first after one interval.
  ///
  /// Runs never overlap: those that fall due while one is under way are left out. An error ends
  /// the repeating, and goes to the store's `onProblem`.
  public static func every(
    _ interval: Duration, file: StaticString = #fileID, line: UInt = #line,
    _ body: @escaping @Sendable (Dispatcher<ActionType>) async throws -> Void
  ) -> Box {
    guard interval > .zero else {
      return .problem(.noInterval(interval, at: SourceLine(file: file, line: line)))
    }
    return throwTask(file: file, line: line) { dispatcher in
      var next = dispatcher.now + interval
      while !dispatcher.isCancelled {
        try await dispatcher.lifetime.job.environment.sleep(next)
        try await body(dispatcher)
        next += interval * (1 + Int(max((dispatcher.now - next) / interval, 0)))
      }
    }
    .inBackground()
  }

  /// Makes the effects background work, for which neither ``Dispatched/finish()`` nor
  /// ``Store/settled()`` waits. It is for timers, and for work that never ends.
  public func inBackground() -> Box { grouped(by: .background) }
}
