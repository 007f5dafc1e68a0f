import Core
import Foundation

/// All of a source's users. It is kept between runs, so its shape is a file format.
public struct LoadedList: StateValue, Codable {
  let loadedAt: Date
  package let users: EntityTable<UserModel>

  package init(_ users: EntityTable<UserModel>, at loadedAt: Date) {
    (self.users, self.loadedAt) = (users, loadedAt)
  }
}

extension DirectoryState {
  /// The last whole list, with only the writes that the source has confirmed.
  package var loadedList: LoadedList? { loadedAt.map { LoadedList(earlierUsers ?? users, at: $0) } }
}
