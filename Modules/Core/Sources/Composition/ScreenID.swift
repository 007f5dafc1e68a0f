/// The identity of one push onto a ``ScreenStack``.
public struct ScreenID: Hashable, Sendable, Codable, CustomStringConvertible {
  private let number: Int

  /// The id that a stack gives to its first push, its second, and so on. It is for tests.
  public init(push number: Int) { self.number = number }

  /// The number of the push, such as `#2`.
  public var description: String { "#\(number)" }
}
