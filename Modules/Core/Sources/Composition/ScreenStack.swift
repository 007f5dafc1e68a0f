/// Screens, or alerts, in the order in which they were pushed.
///
/// Each push gets an id that this stack never uses again, so two equal screens stay apart, and so
/// does the same alert shown twice. To start over, as for a deep link, call ``replaceAll(with:)``.
/// A new stack counts its ids from the start, so a view could take its screens for the old ones.
public struct ScreenStack<Screen: Equatable & Sendable>: StateValue, RandomAccessCollection {
  /// A screen with the id of its push.
  public struct Entry: StateValue, Identifiable {
    /// The id of the push.
    public let id: ScreenID
    /// The screen's state.
    public fileprivate(set) var screen: Screen
    /// Tells this push from every other, also from one with the same id in a new stack.
    fileprivate(set) var push: Stamp = .next()
    /// Changes with each edit of the screen.
    fileprivate(set) var revision: Stamp = .next()

    private enum CodingKeys: CodingKey { case id, screen }

    /// Whether both are the same screen under the same id.
    public static func == (left: Self, right: Self) -> Bool {
      left.id == right.id && left.screen == right.screen
    }
  }

  private(set) var entries: [Entry] = [] { didSet { revision = .next() } }
  private var pushes: Int = 0
  /// Changes with each change of the stack, so that an action which leaves it alone reads no screen.
  @usableFromInline private(set) var revision: Stamp = .next()

  private enum CodingKeys: CodingKey { case entries, pushes }

  /// Makes a stack by pushing each screen.
  public init(_ screens: [Screen] = []) {
    for screen in screens { push(screen) }
  }

  /// The ids from bottom to top: the path to give SwiftUI's `NavigationStack`.
  ///
  /// Setting it keeps the screens that it names, with their state, and removes the others.
  public var path: [ScreenID] {
    get { entries.map(\.id) }
    set {
      var old = Dictionary(entries.map { ($0.id, $0) }) { first, _ in first }
      entries = newValue.compactMap { old.removeValue(forKey: $0) }
    }
  }

  /// The screen with an id. Setting nil removes it; setting one that has gone does nothing.
  public subscript(id id: ScreenID) -> Screen? {
    get { entries.last { $0.id == id }?.screen }
    _modify {
      // The screen leaves the array while it is edited, so that its collections are not copied.
      let index = entries.lastIndex { $0.id == id }
      let push = index.map { entries[$0].push }
      var screen = index.map { entries.remove(at: $0).screen }
      defer {
        if let index, let push, let screen {
          entries.insert(Entry(id: id, screen: screen, push: push), at: index)
        }
      }
      yield &screen
    }
  }

  /// Removes every screen and pushes these, under ids that the stack has not used.
  public mutating func replaceAll(with screens: [Screen]) {
    entries = []
    for screen in screens { push(screen) }
  }

  /// Puts a screen on top.
  @discardableResult
  public mutating func push(_ screen: Screen) -> ScreenID {
    pushes += 1
    let id = ScreenID(push: pushes)
    entries.append(Entry(id: id, screen: screen))
    return id
  }

  /// Removes the top screen, if there is one.
  public mutating func pop() { _ = entries.popLast() }

  /// Removes a screen and all above it. It does nothing if the screen has gone.
  public mutating func pop(from id: ScreenID) {
    entries = Array(entries.prefix { $0.id != id })
  }

  /// The position of the bottom screen.
  public var startIndex: Int { 0 }
  /// The position after the top screen.
  public var endIndex: Int { entries.count }
  /// The entry at a position.
  public subscript(position: Int) -> Entry { entries[position] }

  /// Whether both hold the same screens under the same ids.
  public static func == (left: Self, right: Self) -> Bool {
    left.revision == right.revision || left.entries == right.entries
  }
}

extension ScreenStack: Codable where Screen: Codable {}
extension ScreenStack.Entry: Codable where Screen: Codable {}

extension ScreenStack.Entry: CustomReflectable {
  /// The id and the screen.
  public var customMirror: Mirror {
    Mirror(self, children: ["id": id, "screen": screen], displayStyle: .struct)
  }
}

extension ScreenStack: CustomReflectable, ComparedByKey {
  /// The entries, and the number of pushes.
  public var customMirror: Mirror {
    Mirror(self, children: ["entries": entries, "pushes": pushes], displayStyle: .struct)
  }

  var partsByKey: [Reflection.Entry] { entries.map { ("\($0.id)", $0.screen) } }
}
