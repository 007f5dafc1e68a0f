import Core

/// A change to one thing on the server. Its reducer makes the same change to the cached value.
///
/// Write it as "set the count to 5", not "add 1". It may be applied to a refetched value that already
/// includes it.
public protocol QueryEdit: Action, Equatable {
  /// The type of a cache's keys, or of the ids of a list's rows.
  associatedtype Key: Hashable & Sendable

  /// What is edited.
  var key: Key { get }

  /// Other things that the edit names, such as the folder that a note moves to. It waits for their
  /// earlier edits, and fails if the add of one does. By default there are none.
  var otherKeys: [Key] { get }

  /// Whether the edit makes a new thing. A ``RowEdit`` works that out by itself.
  var isAdd: Bool { get }

  /// The same edit, with the server's id wherever it has a temporary one. A ``RowEdit`` does so for
  /// its `key`, so implement this only if you have ``otherKeys``.
  func replacing(_ temporary: Key, with key: Key) -> Self
}

extension QueryEdit {
  /// None.
  public var otherKeys: [Key] { [] }

  /// False.
  public var isAdd: Bool { false }

  /// The edit as it is.
  public func replacing(_ temporary: Key, with key: Key) -> Self { self }
}
