import Core
import Records

extension BatchPlan {
  /// Plans to add or update a user for each row. Throws, naming the first few, if any row is bad.
  package init(
    importing sheet: Sheet, _ options: ImportOptions, users: [UserModel], catalog: FieldCatalog
  ) throws(ModelError) {
    self.init(title: "the import of \(options.file)", catalog: catalog)
    if options.absence != nil, sheet.rows.isEmpty || sheet.columns.isEmpty {
      throw ModelError(
        nil, "\(options.file) has no rows, so everyone would be absent. Nothing was written.")
    }
    guard !sheet.columns.isEmpty else { return }
    let columns = try ImportColumns(
      sheet, options.fitted(to: sheet.columns), users: users, catalog: catalog)
    key = columns.key.name
    let index = KeyIndex(users, by: columns.key.name)
    let keyless = Dictionary(grouping: index.keyless, by: \.name.tidied)
    let sharedIDs = Set(users.compactMap(\.sharedID))
    var (earlier, problems) = ([String: [(key: Cell, place: String)]](), [String]())
    let isNumber = catalog.fields[columns.key.name]?.kind == .number || columns.key.name == "age"
    var ids = columns.has("id") ? Set(users.compactMap(\.sourceID)) : []
    var (present, joiners) = (Set<String>(), [(key: String, place: String)]())

    for row in sheet.rows {
      do throws(ModelError) {
        guard let cell = row.cells[columns.key.position] else {
          // An export has a row for a user with no key too.
          let alike =
            columns.text(of: "name", in: row).map { keyless[$0.tidied] ?? [] } ?? index.keyless
          guard let user = alike.first(where: { (try? columns.changes(in: row, to: $0)) == [] })
          else {
            throw columns.problem("the key is empty.", in: columns.key)
          }
          present.insert(user.id)
          unchanged += 1
          continue
        }
        let user = try columns.user(with: cell, in: index)
        let person = user.map { "user \($0.id)" } ?? "new \(cell.lookupKey)"
        let first = earlier[person]?.first {
          user != nil || cell.isSameKey(as: $0.key, isNumber: isNumber)
        }
        if first == nil { earlier[person, default: []].append((cell, row.place)) }
        if let first {
          throw columns.problem("\(first.place) has \"\(cell.text)\" too.", in: columns.key)
        } else if let user {
          present.insert(user.id)
          try add(columns.changes(in: row, to: user), to: user, sharedIDs: sharedIDs)
        } else if options.updatesOnly == true {
          throw columns.problem("no user has \"\(cell.text)\".", in: columns.key)
        } else {
          let write = UserWrite(id: nil, try columns.changes(in: row, to: nil))
          if !write.saysWho { try write.validate() }
          if let id = write.changes.first(where: { $0.name == "id" })?.text,
            !ids.insert(id).inserted
          {
            throw ModelError(.invalidInput, "another user has the id \"\(id)\".")
          }
          rows.append(Row(write: write, shown: nil, subject: cell.bareText))
          joiners.append((cell.bareText, row.place))
        }
      } catch {
        problems.append(
          "\(row.place)\(error.message.hasPrefix("column ") ? "," : ":") \(error.message)")
      }
    }
    try Self.requireNone(problems, in: options.file)
    guard let absence = options.absence else { return }
    try addLeavers(
      absence, among: users, present: present, keyless: index.keyless,
      columns: columns.columns.map(\.name))
    guard !joiners.isEmpty else { return }
    let leavers = Lookalikes(rows.suffix(leaverCount).compactMap(\.shown), by: columns.key.name)
    let misspelled = joiners.compactMap { key, place in
      leavers.user(like: key).map { user in
        let text =
          "\"\(key)\" may be the \"\(user.text(of: columns.key.name))\" of \(user.labelWithID), who "
          + "would be absent. Spell it as the source does or, if it is someone else, add them first."
        return "\(place), \(columns.problem(text, in: columns.key).message)"
      }
    }
    try Self.requireNone(misspelled, in: options.file)
  }

  private static func requireNone(_ problems: [String], in file: String) throws(ModelError) {
    guard !problems.isEmpty else { return }
    let more = problems.count > 5 ? " \(problems.count - 5) more rows are bad." : ""
    throw ModelError(
      .invalidInput,
      "\(file): \(problems.prefix(5).joined(separator: " "))\(more) Nothing was written.")
  }
}
