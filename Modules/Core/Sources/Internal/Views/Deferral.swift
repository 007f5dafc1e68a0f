/// Puts off following a scope such as `\.items[2]`, which traps on a state that lacks the child,
/// until the user's code next reads that child.
@MainActor @usableFromInline
final class Deferral {
  /// That of a scope further up.
  private let outer: Deferral?
  var work: (() -> Void)?

  init(inside outer: Deferral?) { self.outer = outer }

  @usableFromInline
  func catchUp() {
    outer?.catchUp()
    work.take()?()
  }
}
