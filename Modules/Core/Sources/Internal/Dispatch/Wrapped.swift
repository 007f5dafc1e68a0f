import Synchronization

/// One middleware, as the closures of an `AnyMiddleware` hold it.
@usableFromInline
final class Wrapped<Base: Middleware>: Sendable {
  @usableFromInline let base: Base
  @usableFromInline let defaults: DefaultHooks = .of(Base.self)
  private let isReported: Atomic<Bool> = Atomic(false)

  @usableFromInline
  init(_ base: Base) { self.base = base }

  /// What a default hook answers. If all four are defaults, the first such answer is a report.
  @inlinable var defaultAnswer: Box<Base.ActionType> { defaults.areAll ? report() : .zero }

  @usableFromInline
  func report() -> Box<Base.ActionType> {
    isReported.exchange(true, ordering: .relaxed)
      ? .zero : .problem(.noHook(in: Base.self, state: Base.ActionType.StateType.self))
  }
}
