import Core
import CoreQuery
import Foundation

/// What the source holds under an id now. Nil is no user.
struct KnownUser: Equatable, Codable, Sendable {
  let id: String
  let user: UserModel?

  func apply(to users: inout EntityTable<UserModel>) {
    if let user { users.upsert(user) } else { users.remove(id: id) }
  }
}

/// How replies change the users. Reads run beside writes, so what a write shows wins over the reply
/// to any read that was already under way.
extension DirectoryState {
  mutating func learn(_ known: KnownUser) {
    store(known)
    sinceListing?.append(known)
    sinceLookup?.append(known)
    if let user = known.user { records.update(known.id) { $0 = user } }
  }

  mutating func receive(page: [UserModel], _ progress: ListProgress) {
    if self.progress == nil {
      if loadedAt != nil, earlierUsers == nil { earlierUsers = users }
      (users, listedNames) = (EntityTable(), page.prefix(1000).fieldNames)
    }
    self.progress = progress
    let newer = sinceListing ?? []
    // A user who was saved before their page came now takes their place in it.
    for known in newer where page.contains(where: { $0.id == known.id }) {
      users.remove(id: known.id)
    }
    users.upsert(contentsOf: page)
    for known in newer where listsEveryone == true || users[id: known.id] != nil {
      known.apply(to: &users)
    }
    guard !progress.hasMore else { return }
    (listing, loadedAt) = (.result(users.count), .distantPast)
    (earlierUsers, sinceListing) = (nil, nil)
  }

  mutating func receive(lookedUp user: UserModel) {
    let known =
      sinceLookup.take()?.last { $0.id == user.id } ?? KnownUser(id: user.id, user: user)
    store(known)
    lookup =
      known.user.map { .result($0) } ?? .error(ModelError(.notFound, "\(user.label) was deleted."))
  }

  /// Shows an earlier run's list, unless the source has already given a new one.
  mutating func restore(_ list: LoadedList) {
    guard loadedAt == nil else { return }
    loadedAt = list.loadedAt
    earlierUsers = (sinceListing ?? []).reduce(into: list.users) { $1.apply(to: &$0) }
  }

  private mutating func store(_ known: KnownUser) {
    known.apply(to: &users)
    guard var earlier = earlierUsers.take() else { return }
    known.apply(to: &earlier)
    earlierUsers = earlier
  }
}
