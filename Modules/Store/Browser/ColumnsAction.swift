import Core

/// What can happen on the choice of columns, whose state is the row under the cursor.
public enum ColumnsAction: Action, Equatable, Codable {
  case moved(row: Int)

  public func reduce(_ state: inout Int) {
    switch self {
    case .moved(let row): state = row
    }
  }
}
