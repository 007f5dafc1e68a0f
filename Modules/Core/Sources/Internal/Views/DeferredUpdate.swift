/// Puts off following a scope such as `\.items[2]`, which traps on a state that lacks the child,
/// until the user's code next reads that child.
@MainActor @usableFromInline
final class DeferredUpdate {
  /// That of a scope further up.
  private let outer: DeferredUpdate?
  var work: (() -> Void)?

  init(inside outer: DeferredUpdate?) { self.outer = outer }

  @usableFromInline
  func catchUp() {
    outer?.catchUp()
    work.take()?()
  }
}
