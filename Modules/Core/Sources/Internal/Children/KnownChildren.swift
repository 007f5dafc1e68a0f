/// The children that a slot had at the last look, each with the test for its id. By these, a place's
/// "look again" becomes a coming, a going, a replacement or an edit.
final class KnownChildren {
  private let slot: any AnySlot
  private let withChild: AnySlot.Visitor
  private var tests: ByKey<IDTest> = ByKey()

  init(_ keys: [ChildKey?], of slot: any AnySlot, in parent: ErasedState) {
    (self.slot, withChild) = (slot, slot.withChild)
    for key in keys { _ = withChild(parent, key) { tests[key] = slot.idTest(of: $0) } }
  }

  /// `changes` is nil for a slot with no keys, whose one child is looked at each time.
  func following(_ changes: Follower?) -> Follower {
    guard let changes else { return { [self] in look(at: nil, .edited, in: $0, $1) } }
    return { [self] parent, report in
      var changed: [(ChildKey?, ChildChange)] = []
      changes(parent) { changed.append(($0, $1)) }
      for (key, change) in changed {
        key == nil ? report(nil, change) : look(at: key, change, in: parent, report)
      }
    }
  }

  private func look(
    at key: ChildKey?, _ change: ChildChange, in parent: ErasedState,
    _ report: (ChildKey?, ChildChange) -> Void
  ) {
    let old = tests[key]
    var (new, isKept) = (IDTest?.none, false)
    _ = withChild(parent, key) { child in
      isKept = change == .edited && old?.passes(child) == true
      if !isKept { new = slot.idTest(of: child) }
    }
    guard !isKept else { return key == nil ? () : report(key, .edited) }
    guard old != nil || new != nil else { return }
    tests[key] = new
    report(key, old == nil ? .came : new == nil ? .left : .replaced)
  }
}
