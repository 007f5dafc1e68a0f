import Core

/// An edit that may also add or delete its row. Its reducer gets nil for a row that is not there.
///
/// The `key` of an add may be a temporary id, which the server's then replaces.
public protocol RowEdit: QueryEdit where StateType == Row?, Key == Row.ID {
  /// The type of the rows.
  associatedtype Row: Identifiable & Equatable & Sendable
  /// The type of the keys of the lists that hold them.
  associatedtype ListKey: Hashable & Sendable

  /// The row's id.
  var key: Key { get set }

  /// Changes the row, sets it to nil, or makes one whose id is `key`.
  func reduce(_ row: inout Row?)

  /// Where the row of an add goes in a list, or nil if it does not belong there.
  func place(in list: ListKey) -> RowPlace?

  /// Whether a fetched row is the one that this add has made. A refetch may bring it before the
  /// add's own reply has told its id, and the two must not show side by side.
  func hasAdded(_ row: Row) -> Bool
}

/// Where a new row shows in a list, until the list is next fetched.
public enum RowPlace: Sendable {
  /// Before the others.
  case first
  /// After the others.
  case last
}

extension RowEdit {
  /// Whether the reducer makes a row out of none.
  public var isAdd: Bool { addedRow != nil }

  /// The same edit, for the row's new id.
  public func replacing(_ temporary: Key, with key: Key) -> Self {
    var edit = self
    if edit.key == temporary { edit.key = key }
    return edit
  }

  var addedRow: Row? {
    var row: Row?
    reduce(&row)
    return row
  }
}
