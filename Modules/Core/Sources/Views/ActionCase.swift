/// An action's case, such as `FormAction.nameTyped`, in a form that can stand in a key path.
///
/// SwiftUI makes a binding from a key path, whose arguments must be Hashable, and a function is
/// not. Two of these are equal if they were made at the same place in the source.
public struct ActionCase<Value, ActionType: Action>: Hashable, Sendable {
  let embed: @Sendable (Value) -> ActionType
  private let file: String
  private let line: UInt
  private let column: UInt

  /// Wraps the function that makes an action of a value.
  public init(
    _ embed: @escaping @Sendable (Value) -> ActionType,
    file: String = #fileID, line: UInt = #line, column: UInt = #column
  ) {
    self.embed = embed
    self.file = file
    self.line = line
    self.column = column
  }

  /// Whether both were made at the same place.
  public static func == (left: Self, right: Self) -> Bool {
    (left.line, left.column, left.file) == (right.line, right.column, right.file)
  }

  /// Hashes the place.
  public func hash(into hasher: inout Hasher) { hasher.combine(line) }
}
