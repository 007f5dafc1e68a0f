import Core
import Foundation

/// Which users to list, in what order, and which of their fields are wanted.
public struct UserQuery: Equatable, Codable, Sendable {
  package var search: String = ""
  package var conditions: [Condition] = []
  package var order: [SortKey] = []
  package var limit: Int?
  /// The fields that will be shown. Nil leaves that to the view.
  package var columns: [String]?
  /// Whether each user comes with the text of their record.
  package var keepsText: Bool = false

  package init(search: String = "", limit: Int? = nil) {
    (self.search, self.limit) = (search, limit)
  }

  /// The fields that it names, which only the records can confirm.
  package var ownNames: [String] {
    (conditions.map(\.name) + order.map(\.name) + (columns ?? []))
      .filter { !UserModel.familiarNames.contains($0) }
  }
}

/// A field to sort by.
package struct SortKey: Equatable, Codable, Sendable {
  package let name: String
  package let isDescending: Bool

  package init(_ name: String, isDescending: Bool = false) {
    (self.name, self.isDescending) = (name, isDescending)
  }
}

extension Sequence<UserModel> {
  /// Numbers as numbers and before text, text without case or accents, and absent values last.
  /// Ties keep their order.
  package func sorted(by order: [SortKey]) -> [UserModel] {
    order.reversed().reduce(Array(self)) { users, key in
      let values = users.map { user in
        let text = user.text(of: key.name)
        let number = text.utf8.last.map { (0x30...0x39) ~= $0 } == true ? Double(text) : nil
        return (isText: number == nil ? 1 : 0, number: number ?? 0, text: UserSearch.fold(text))
      }
      return users.indices.sorted { left, right in
        let (one, other) = (values[left], values[right])
        if one.text.isEmpty || other.text.isEmpty { return !one.text.isEmpty }
        return key.isDescending ? other < one : one < other
      }.map { users[$0] }
    }
  }
}
