import Records
import Services
import Store

extension Receipt {
  private typealias Field = (key: String, value: RawJSON)

  /// What a line of the audit log says of the user. Its shape is a file format.
  ///
  /// An add and a delete give every field, and an edit those that differ. `after` is what the source
  /// holds if the write was made, and otherwise what was asked for.
  func auditedChange(_ layout: RecordLayout) -> [(key: String, value: RawJSON)] {
    let after = fate == .made ? held : sent
    let paths =
      if let before, let after { layout.paths(differing: before, after) } else { [[String]()] }
    let old = before.map { fields(of: $0, layout, under: paths) }
    var new = after.map { fields(of: $0, layout, under: paths) }
    if fate == .made, let sent, sent != held {
      let shown = Set(new?.map(\.key) ?? [])
      new? += fields(of: sent, layout, under: unseenSecrets(layout)).filter {
        !shown.contains($0.key)
      }
    }
    let user = layout.user(after ?? before ?? .emptyObject)
    return [
      ("action", RawJSON(text: before == nil ? "add" : sent == nil ? "delete" : "edit")),
      ("id", user.sourceID.map(RawJSON.init(text:)) ?? .null), ("user", RawJSON(text: user.label)),
      ("before", object(old, padding: new)), ("after", object(new, padding: old)),
    ]
  }

  /// A record's values by name, each on one line and none a secret.
  private func fields(of record: RawJSON, _ layout: RecordLayout, under paths: [[String]])
    -> [Field]
  {
    layout.read(record).leaves.filter { paths.contains(where: $0.path.starts) }.map { leaf in
      let value = record.holdsSecret(in: leaf) ? RawJSON(text: "<secret>") : leaf.value
      // JSON has line ends only between its tokens.
      return (leaf.name, RawJSON(valid: value.bytes.filter { $0 != 0x0A && $0 != 0x0D }))
    }
  }

  /// The fields, with null for each that only the other side has.
  private func object(_ fields: [Field]?, padding other: [Field]?) -> RawJSON {
    guard let fields else { return .null }
    let own = Set(fields.map(\.key))
    return RawJSON(
      members: fields + (other ?? []).filter { !own.contains($0.key) }.map { ($0.key, .null) })
  }
}
