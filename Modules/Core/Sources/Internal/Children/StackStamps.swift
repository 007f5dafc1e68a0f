/// What a follower remembers of a stack: enough to tell which screens have come, gone or changed.
@usableFromInline
final class StackStamps {
  private struct Screen: Equatable {
    let id: ScreenID
    let push: Stamp
    let revision: Stamp
  }

  @usableFromInline private(set) var revision: Stamp
  private var screens: [Screen]

  @usableFromInline
  init<State>(_ stack: ScreenStack<State>) {
    revision = stack.revision
    screens = stack.entries.map { Screen(id: $0.id, push: $0.push, revision: $0.revision) }
  }

  @usableFromInline
  func update<State>(to stack: ScreenStack<State>, _ report: (ChildKey?, ChildChange) -> Void) {
    revision = stack.revision
    let earlier = exchange(&screens, with: StackStamps(stack).screens)
    let kept = zip(earlier, screens).prefix { $0 == $1 }.count
    var left = Dictionary(earlier[kept...].map { ($0.id, $0) }) { first, _ in first }
    for new in screens[kept...] {
      let old = left.removeValue(forKey: new.id)
      if old != new { report(ChildKey(new.id), old?.push == new.push ? .edited : .replaced) }
    }
    for old in earlier[kept...] where left[old.id] != nil { report(ChildKey(old.id), .edited) }
  }
}
