import Services

/// How to read one source's records: the well-known names, and what is particular to the source.
package struct RecordLayout: Sendable {
  /// Where a record keeps the value of a role.
  package struct Slot: Sendable {
    /// The position of its leaf in the record's leaves.
    package let leaf: Int
    /// The steps that go on from that leaf, into an array.
    package let rest: [String]
    package let value: RawJSON
    /// Of several slots for a role, the lowest score wins. Text or a number beats an empty value,
    /// and between equals the name that is listed first wins.
    fileprivate let score: Int
  }

  /// A name under which a record may keep a role.
  private struct Candidate {
    let role: RecordRole
    let name: String
    let rest: [String]
    let rank: Int
  }

  package static let standard: RecordLayout = RecordLayout()

  /// A record with every field that the source takes, even if no user has it.
  ///
  /// A key that is spelled like one of these, but for its case, is read as that field.
  package var template: RawJSON? {
    didSet {
      for leaf in template?.leaves ?? [] where shortNames[leaf.name.foldedKey] == nil {
        shortNames[leaf.name.foldedKey] = leaf.name
      }
    }
  }
  /// What a new record has unless it is told otherwise.
  package var defaults: RawJSON?
  /// Whether the first element that a list gets is marked `primary`.
  package var marksPrimary: Bool = false
  /// The keys that only the source writes.
  package var readOnlyKeys: Set<String> = []
  /// The path that the user gave for each field. A role's path replaces its well-known names.
  package let map: [String: String]
  private var candidates: [String: [Candidate]] = [:]
  private var shortNames: [String: String] = [:]

  package init(map: [String: String] = [:]) {
    self.map = map
    for (name, path) in map where RecordRole(rawValue: name) == nil {
      shortNames[path.foldedKey] = name
    }
    for role in RecordRole.allCases {
      let known = role.wellKnownNames + role.wellKnownNames.map { "profile.\($0)" }
      for (rank, path) in (map[role.rawValue].map { [$0] } ?? known).enumerated() {
        let steps = path.split(separator: ".").map(String.init)
        // In `phones.0`, the 0 may be a key or a position in an array, so both are candidates.
        for cut in 1...max(steps.count, 1)
        where cut >= steps.count || steps[cut] == RawJSON.mainElement || Int(steps[cut]) != nil {
          let name = steps.prefix(cut).joined(separator: ".")
          candidates[name.foldedKey, default: []].append(
            Candidate(role: role, name: name, rest: Array(steps.dropFirst(cut)), rank: rank))
        }
      }
    }
  }

  /// A record's values, and which of them plays each role.
  package func read(_ record: RawJSON) -> (leaves: [RawJSON.Leaf], slots: [RecordRole: Slot]) {
    var (leaves, slots) = (record.leaves, [RecordRole: Slot](minimumCapacity: 8))
    for (position, leaf) in leaves.enumerated() {
      let folded = leaf.name.foldedKey
      if !shortNames.isEmpty, let name = shortNames[folded] { leaves[position].name = name }
      for candidate in candidates[folded] ?? [] {
        let value = leaf.value.value(at: candidate.rest)
        guard let value = value ?? (leaf.value.isArray ? .null : nil) else { continue }
        let isScalar = value.isNumber || value.bytes.first == 0x22
        let quality = value.bytes == [0x22, 0x22] ? 1 : isScalar ? 0 : value == .null ? 3 : 2
        let score = quality * 1000 + candidate.rank + (candidate.name == leaf.name ? 0 : 100)
        if score < slots[candidate.role]?.score ?? .max {
          slots[candidate.role] = Slot(
            leaf: position, rest: candidate.rest, value: value, score: score)
        }
      }
    }
    return (leaves, slots)
  }

  /// Where an id goes when no record shows the way.
  package var idPath: [String] { (map["id"] ?? "id").split(separator: ".").map(String.init) }

  /// Where a record keeps its id, and what is there.
  package func idSlot(of record: RawJSON) -> (path: [String], value: RawJSON)? {
    if map["id"] == nil, let id = record["id"], id.isNumber || id.text?.isEmpty == false {
      return (["id"], id)
    }
    guard record != .emptyObject else { return nil }
    let (leaves, slots) = read(record)
    return slots[.id].map { (leaves[$0.leaf].path + $0.rest, $0.value) }
  }

  package func id(of record: RawJSON) -> String? { idSlot(of: record)?.value.textOrNumber }
}
