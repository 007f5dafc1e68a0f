import Core

/// Gives one middleware effect ids that no other middleware has.
final class EffectOwner: Hashable, Sendable {
  private struct ID<Name: Hashable & Sendable>: EffectID, Summarized {
    let owner: EffectOwner
    let name: Name

    var summary: Any { name }
  }

  func id(_ name: some Hashable & Sendable) -> some EffectID { ID(owner: self, name: name) }

  /// Keeps one effect running for each row: a new row starts one, and a removed row cancels its
  /// own, unless that effect's action removed it. So a reducer that forgets a row, in whatever way,
  /// never hears of it again.
  func effects<Row: Identifiable & Equatable, ActionType>(
    from old: EntityTable<Row>, to new: EntityTable<Row>, start: (Row) -> Box<ActionType>
  ) -> Box<ActionType> where Row.ID: Sendable {
    new.changedIDs(since: old).reduce(into: .zero) { box, key in
      if old.ids.contains(key) { box += .retire(id: id(key)) }
      if let row = new[id: key] { box += start(row).cancellable(id: id(key)) }
    }
  }

  /// The same for the writes of some edits. The `finish()` of an edit that has to wait its turn waits
  /// for the writes before it, and so for its own, which follows from them.
  func effects<Edit, ActionType>(
    from old: QueryEdits<Edit>, to new: QueryEdits<Edit>,
    start: (EditQueue<Edit>.Write) -> Box<ActionType>
  ) -> Box<ActionType> {
    let (old, new) = (old.contents.queue, new.contents.queue)
    return new.writesInTheWay(since: old)
      .reduce(effects(from: old.writes, to: new.writes, start: start)) {
        $0 + .awaiting(id: id($1))
      }
  }

  static func == (left: EffectOwner, right: EffectOwner) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}
