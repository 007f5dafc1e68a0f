import Core

extension QueryCache {
  /// What to show for a key: the cached value, with the unanswered edits over it.
  public subscript<Edit>(key: Key, with edits: QueryEdits<Edit>) -> QueryResult<Value>
  where Edit.Key == Key, Edit.StateType == Value {
    var result = self[key]
    for edit in edits.pending(for: key) { edit.reduce(ifCached: &result.value) }
    return result
  }

  /// What to show for a list: the cached pages, with the unanswered edits over their rows.
  public subscript<Edit, Cursor>(key: Key, with edits: QueryEdits<Edit>) -> QueryResult<Value>
  where Value == Pages<Edit.StateType, Cursor>, Edit.Key == Edit.StateType.ID {
    var result = self[key]
    for edit in edits.pending { result.value?.apply(edit) }
    return result
  }

  /// Makes an edit that the server has accepted, as ``update(_:_:)`` does.
  public mutating func apply<Edit: QueryEdit>(_ edit: Edit)
  where Edit.Key == Key, Edit.StateType == Value { self.edit(edit.key) { edit.reduce(&$0) } }

  /// Makes an edit that the server has accepted, to its row in every list. Any request under way may
  /// bring that row as it was, and starts again.
  public mutating func apply<Edit: QueryEdit, Cursor>(_ edit: Edit)
  where Value == Pages<Edit.StateType, Cursor>, Edit.Key == Edit.StateType.ID {
    for key in keys where mayHold(edit.key, in: key) { self.edit(key) { $0.apply(edit) } }
  }

  /// Whether a list has a row, or may be about to get it.
  func mayHold<Row, Cursor>(_ id: Row.ID, in key: Key) -> Bool where Value == Pages<Row, Cursor> {
    let entry = contents.entries[id: key]
    return contents.requests.ids.contains(key) || entry?.refetched != nil
      || entry?.value?.rows.ids.contains(id) == true
  }
}

extension Pages {
  fileprivate mutating func apply<Edit: QueryEdit>(_ edit: Edit)
  where Edit.StateType == Row, Edit.Key == Row.ID {
    if rows.ids.contains(edit.key) { edit.reduce(ifCached: &rows[id: edit.key]) }
  }
}

extension QueryEdit {
  /// Unlike `reduce(ifPresent:)`, it tells no test of a missing child.
  fileprivate func reduce(ifCached value: inout StateType?) {
    if value != nil { reduce(ifPresent: &value) }
  }
}
