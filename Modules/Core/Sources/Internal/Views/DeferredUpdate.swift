/// Puts off following a scope such as `\.items[2]`, which traps on a state that lacks the child,
/// until the user's code next reads that child.
@MainActor @usableFromInline
final class DeferredUpdate {
  /// The deferred update of an outer scope, which has to run first.
  private let outer: DeferredUpdate?
  var work: (() -> Void)?

  init(inside outer: DeferredUpdate?) { self.outer = outer }

  @usableFromInline
  func catchUp() {
    outer?.catchUp()
    work.take()?()
  }
}
