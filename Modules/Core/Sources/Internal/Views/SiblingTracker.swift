/// Tracks all the children that computed key paths, such as `\.byName[key]`, find in one parent.
///
/// Such a path must be evaluated after each action. With a `ChildTracker` each, the store would
/// walk down from its root for every child, even if their parent is untouched. This has one
/// `ChildTracker`, for the parent, and skips the children if the parent has not changed.
///
/// All but `init` is called under the store's lock.
final class SiblingTracker<State> {
  /// One child. It is watched for as long as something else holds it.
  final class Entry {
    fileprivate let status: (inout State) -> ScopeStatus
    @exclusivity(unchecked) fileprivate var hasGone: Bool = false

    init(status: @escaping (inout State) -> ScopeStatus) { self.status = status }
  }

  let parent: ChildTracker = ChildTracker()
  @exclusivity(unchecked) private var entries: [Entry] = []
  private var nextCleanup: Int = 32
  /// The parent as it was last checked. Holding a copy makes the next edit copy its collections, so
  /// at most one is kept for each snapshot that the view takes.
  private var checked: HeapValue<State>?
  @exclusivity(unchecked) private var mayKeepCopy: Bool = true

  /// Starts the watch, which ends when it is released or the parent goes.
  func box<ActionType>() -> Box<ActionType> where ActionType.StateType == State {
    let watch = StateWatch<ActionType> { [weak self] state in
      self?.check(&state)
      return self == nil ? nil : .zero
    }
    return parent.box() + Box(effects: [.watch(watch)])
  }

  func add(_ entry: Entry) {
    if entries.count >= nextCleanup { dropUnused() }
    entries.append(entry)
  }

  /// The view asks this with each snapshot that it takes.
  func hasLost(_ entry: Entry) -> Bool {
    mayKeepCopy = true
    return entry.hasGone || parent.hasGone
  }

  private func check(_ state: inout State) {
    if let checked, haveSameBytes(checked.value, state) { return }
    checked = exchange(&mayKeepCopy, with: false) ? HeapValue(state) : nil
    var (index, isAnyUnused) = (0, false)
    while index < entries.count {
      if !isKnownUniquelyReferenced(&entries[index]) {
        let entry = entries[index]
        if !entry.hasGone { entry.hasGone = entry.status(&state) != .present }
      } else {
        isAnyUnused = true
      }
      index += 1
    }
    if isAnyUnused { dropUnused() }
  }

  private func dropUnused() {
    var earlier = exchange(&entries, with: [])
    for index in earlier.indices where !isKnownUniquelyReferenced(&earlier[index]) {
      entries.append(earlier[index])
    }
    nextCleanup = 2 * entries.count + 32
    StoreLock.releaseWhenUnlocked(earlier)
  }
}
