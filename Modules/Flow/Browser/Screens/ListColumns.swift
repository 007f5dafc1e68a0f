import Core
import Records
import Store

/// The list's columns, as wide as their data. It measures a few rows, however long the list is.
struct ListColumns {
  /// An id that is longer than this says nothing to people.
  private static let shortID: Int = 8
  /// A column is cut to no less than this before another is left out.
  private static let leastWidth: Int = 16

  private var columns: [(name: String, title: String, width: Int)]

  init(in scene: Scene, showing shown: [UserModel] = []) {
    let (users, layout) = (scene.rows.users, scene.browser.layout)
    let sample = Array(users.prefix(30)) + [users.last].compactMap(\.self) + shown
    let usual = Self.usual(for: sample.dropLast(shown.count), in: scene.browser.source)
    let sorted = layout?.order.map { usual.contains($0.name) ? [] : [$0.name] } ?? []
    let names = layout?.columns ?? usual.prefix(2) + sorted + usual.dropFirst(2)
    columns = names.compactMap { name in
      let width = sample.reduce(0) { max($0, $1.text(of: name).sanitized.cellWidth) }
      guard width > 0 || layout?.columns != nil || name == "name" else { return nil }
      let arrow =
        layout?.order?.name != name ? "" : layout?.order?.isDescending == true ? " ↓" : " ↑"
      let title = name.uppercased().sanitized + arrow
      return (name, title, min(max(width, title.cellWidth, 3), max(scene.width, 3)))
    }
    let room = { (count: Int) in scene.width - 2 * count }
    while columns.count > (layout?.columns?.count ?? 2),
      columns.reduce(0, { $0 + min($1.width, $1.name == "id" ? Self.shortID : Self.leastWidth) })
        > room(columns.count)
    {
      columns.removeLast()
    }
    // A long id gives way first, since people read the other columns.
    var excess = columns.reduce(0) { $0 + $1.width } - room(columns.count)
    if excess > 0,
      let id = columns.firstIndex(where: { $0.name == "id" && $0.width > Self.shortID })
    {
      let cut = min(excess, columns[id].width - Self.shortID)
      (columns[id].width, excess) = (columns[id].width - cut, excess - cut)
    }
    for _ in 0..<max(excess, 0) {
      guard let widest = columns.indices.max(by: { columns[$0].width < columns[$1].width }) else {
        break
      }
      columns[widest].width = max(columns[widest].width - 1, 1)
    }
  }

  /// The columns that show unless others were chosen. The last are the first to give way.
  private static func usual(for users: [UserModel], in source: SourceTraits) -> [String] {
    let texts = { (name: String) in users.map { $0.text(of: name) } }
    let isRepeat =
      texts("username").contains { !$0.isEmpty }
      && ["id", "name", "email"].contains { texts($0) == texts("username") }
    let familiar = ["name", "email"] + (isRepeat ? [] : ["username"]) + ["city", "age"]
    guard texts("id").contains(where: { $0.count > shortID }), texts("id") != texts("username"),
      users.contains(where: \.hasID)
    else { return ["id"] + familiar }
    let telling = users.ownFieldNames.filter { name in
      let values = users.compactMap { $0.value(of: name) }
      return !source.isReadOnly(name) && RecordRole(partOfNameCalled: name) == nil
        && !values.contains { $0.kind == .json || $0.isSecret } && Set(texts(name)).count > 1
    }
    return familiar + telling.prefix(3) + ["id"]
  }

  var names: [String] { columns.map(\.name) }

  var header: String { columns.map { $0.title.fitted(to: $0.width) }.joined(separator: "  ") }

  func row(_ user: UserModel) -> String {
    columns.map { user.text(of: $0.name).sanitized.fitted(to: $0.width) }.joined(separator: "  ")
  }
}
