/// The identity of one push onto a ``ScreenStack``.
public struct ScreenID: Hashable, Sendable, Codable, CustomStringConvertible {
  private let number: Int

  /// The id that a stack gives to its first push, its second, and so on. It is for tests.
  public init(push number: Int) { self.number = number }

  /// The number of the push, such as `#2`.
  public var description: String { "#\(number)" }
}

/// Screens, or alerts, in the order in which they were pushed.
///
/// Each push gets an id that this stack never uses again, so two equal screens stay apart, and so
/// does the same alert shown twice. To start over, set ``path`` to `[]` and keep the stack.
public struct ScreenStack<Screen: Equatable & Sendable>: StateValue, RandomAccessCollection {
  /// A screen with the id of its push.
  public struct Entry: StateValue, Identifiable {
    /// The id of the push.
    public let id: ScreenID
    /// The screen's state.
    public fileprivate(set) var screen: Screen
  }

  private var entries: [Entry] = []
  private var pushes: Int = 0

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
    set {
      guard let index = entries.lastIndex(where: { $0.id == id }) else { return }
      if let newValue { entries[index].screen = newValue } else { entries.remove(at: index) }
    }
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
  public static func == (left: Self, right: Self) -> Bool { left.entries == right.entries }
}

extension ScreenStack: Codable where Screen: Codable {}
extension ScreenStack.Entry: Codable where Screen: Codable {}

extension ScreenStack: KeyedForDifference {
  var partsByKey: [(key: String, value: Any)] { entries.map { ("\($0.id)", $0.screen) } }
}
