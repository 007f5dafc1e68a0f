import Core
import CoreQuery

/// The writes under way, and those that were taken back.
struct Saves: StateValue, Codable {
  private(set) var edits: QueryEdits<Save> = QueryEdits()
  private var count: Int = 0

  mutating func begin(_ write: UserWrite) {
    count += 1
    if edits.isEmpty { edits.dismissFailures() }
    edits.begin(Save(key: write.id ?? "unsaved \(count)", write: write), limit: .max)
  }

  /// Writes are made in order, so one that is older still was cancelled, and will get no answer.
  mutating func end(_ write: UserWrite, with result: Result<UserModel, ModelError>) {
    let pending = edits.pending
    guard let index = pending.firstIndex(where: { $0.write == write }) else { return }
    for lost in pending[..<index] { edits.refuse(lost, with: ModelError(nil, "No answer came.")) }
    switch (result, pending[index]) {
    case (.failure(let error), let save): edits.refuse(save, with: error)
    case (.success(let user), let save):
      edits.accept(save, as: save.isAdd ? Save(key: user.id, write: write) : nil)
    }
  }
}

extension Saves {
  /// Version 0.2 saved its writes in a list of its own.
  private struct Stored: Decodable {
    struct Pending: Decodable { let write: UserWrite }

    let count: Int
    let edits: QueryEdits<Save>?
    let pending: [Pending]?
  }

  init(from decoder: any Decoder) throws {
    let stored = try Stored(from: decoder)
    for old in stored.pending ?? [] { begin(old.write) }
    for save in edits.pending { edits.giveUp(on: save.key) }
    (count, edits) = (stored.count, stored.edits ?? edits)
  }
}
