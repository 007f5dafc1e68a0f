import Core
import CoreQuery

/// How a write begins and ends.
extension DirectoryState {
  mutating func begin(_ write: UserWrite) {
    if write.id == nil { addCount = (addCount ?? 0) + 1 }
    saves.dismissFailures()
    saves.begin(Save(key: write.id ?? "unsaved \(addCount ?? 0)", write: write))
    (self.write, remark, journalError) = (saves.error.map { .error($0) } ?? .loading, nil, nil)
  }

  mutating func receive(saved user: UserModel, by write: UserWrite) {
    if let save = save(of: write) {
      saves.accept(save, as: save.isAdd ? Save(key: user.id, write: write) : nil)
    }
    learn(KnownUser(id: write.id ?? user.id, user: write.isDelete ? nil : user))
    self.write = saves.isEmpty ? .result(user) : .loading
  }

  func save(of write: UserWrite) -> Save? { saves.pending.first { $0.write == write } }
}
