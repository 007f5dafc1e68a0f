import Core

// The same reads and changes as for any edit, for those that add and delete.
extension QueryCache {
  /// What to show for a row. A temporary id still finds it once the server has given another.
  public subscript<Edit: RowEdit>(key: Key, with edits: QueryEdits<Edit>) -> QueryResult<Value>
  where Edit.Key == Key, Edit.Row == Value {
    var result = self[edits.currentKey(key)]
    for edit in edits.pending(for: key) { edit.reduce(&result.value) }
    return result
  }

  /// What to show for a list. New rows show even if it has never been fetched.
  public subscript<Edit: RowEdit, Cursor>(key: Key, with edits: QueryEdits<Edit>) -> QueryResult<
    Value
  > where Value == Pages<Edit.Row, Cursor>, Edit.ListKey == Key {
    var result = self[key]
    guard !edits.isEmpty else { return result }
    var pages = result.value ?? Pages([], next: nil)
    pages.removeTwins(of: edits, in: key)
    pages.apply(edits.pending, in: key)
    if result.value != nil || !pages.rows.isEmpty { result.value = pages }
    return result
  }

  /// Makes an edit that the server has accepted, to a cache of single rows.
  public mutating func apply<Edit: RowEdit>(_ edit: Edit) where Edit.Key == Key, Edit.Row == Value {
    let old = self[edit.key].value
    var new = old
    edit.reduce(&new)
    guard (old == nil) == (new == nil) else { return replace(edit.key, with: new) }
    self.edit(edit.key) { row in
      var edited: Value? = row
      edit.reduce(&edited)
      row = edited ?? row
    }
  }

  /// Makes an edit that the server has accepted, to every list that has its row or is to get it.
  public mutating func apply<Edit: RowEdit, Cursor>(_ edit: Edit)
  where Value == Pages<Edit.Row, Cursor>, Edit.ListKey == Key {
    let isAdd = edit.isAdd
    for key in keys {
      let isPlaced = isAdd && edit.place(in: key) != nil
      if isPlaced, self[key].value == nil {
        contents.touch(key) {
          ($0.value, $0.holdsOnlyAdds, $0.needsFetch) = (Pages([], next: nil), true, true)
        }
      }
      if isPlaced || mayHold(edit.key, in: key) { self.edit(key) { $0.apply([edit], in: key) } }
    }
  }
}

extension Pages {
  /// Removes the fetched rows that unanswered adds have made. Adds go out in order, so once many in a
  /// row have made none, the later ones have not been sent.
  fileprivate mutating func removeTwins<Edit: RowEdit>(
    of edits: QueryEdits<Edit>, in list: Edit.ListKey
  )
  where Edit.Row == Row {
    var misses = 0
    for entry in edits.contents.queue.entries where entry.isInDoubt && misses < 32 {
      let edit = entry.edit
      guard edit.isAdd, !rows.ids.contains(edit.key), edit.place(in: list) != nil else { continue }
      let twin = rows.first(where: edit.hasAdded).flatMap { rows.remove(id: $0.id) }
      misses = twin == nil ? misses + 1 : 0
    }
  }

  fileprivate mutating func apply<Edit: RowEdit>(_ edits: [Edit], in list: Edit.ListKey)
  where Edit.Row == Row {
    var firsts: [Row.ID] = []
    for edit in edits {
      if rows.ids.contains(edit.key) {
        edit.reduce(&rows[id: edit.key])
      } else if let row = edit.addedRow, let place = edit.place(in: list) {
        rows.upsert(row)
        if place == .first { firsts.append(row.id) }
      }
    }
    guard !firsts.isEmpty else { return }
    // Upserting a row again leaves it where it is.
    rows = EntityTable(firsts.reversed().compactMap { rows[id: $0] } + rows)
  }
}
