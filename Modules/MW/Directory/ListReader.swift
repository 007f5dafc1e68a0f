import Core
import Records
import Services
import Store

/// Turns a listing's records into users, and notes what is odd about them.
struct ListReader {
  private static let warningLimit: Int = 20

  private let layout: RecordLayout
  private var positions: [String: Int] = [:]
  private var problems: [String] = []
  private var problemCount: Int = 0
  /// Nil unless it was asked for, since it takes time.
  private(set) var builder: CatalogBuilder?
  /// How many records have been read.
  private(set) var count: Int = 0

  init(layout: RecordLayout, buildsCatalog: Bool) {
    (self.layout, builder) = (layout, buildsCatalog ? CatalogBuilder(layout: layout) : nil)
  }

  var warnings: [String] {
    let more = problemCount - problems.count
    return problems + (more > 0 ? ["There are \(more) more such warnings."] : [])
  }

  /// Throws if there are too many users to keep at once. Only a file can have so many.
  static func requireRoom(for count: Int) throws {
    let limit = 2_000_000
    guard count > limit else { return }
    throw ModelError(
      nil,
      "There are more than the limit of \(limit) users to hold at once. Ask for fewer, or split the file."
    )
  }

  /// The next record's user, or nil if it is not an object.
  mutating func read(_ record: RawJSON) -> UserModel? {
    count += 1
    guard record.isObject else {
      note("record \(count) is not an object, and is left out.")
      return nil
    }
    let dto = UserDTO(record, layout: layout)
    builder?.add(dto)
    var user = dto.user(position: count)
    for problem in dto.problems(of: user) {
      note("record \(count)\(user.hasID ? " (id \(user.id))" : ""): \(problem).")
    }
    if user.hasID, let first = positions.updateValue(count, forKey: user.id) {
      note("records \(first) and \(count) have the duplicate id \"\(user.id)\". Give each its own.")
      (user.sharedID, user.hasID, user.id) = (user.id, false, "no id \(count)")
    }
    return user
  }

  private mutating func note(_ problem: String) {
    problemCount += 1
    if problems.count < Self.warningLimit { problems.append(problem) }
  }
}
