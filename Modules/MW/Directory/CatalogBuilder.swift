import Records
import Services
import Store

/// Learns a directory's fields from its records.
struct CatalogBuilder {
  /// Where new values go is settled by this many records.
  static let sampleSize: Int = 1000

  private struct Tally {
    let path: [String]
    var kinds: [FieldKind: Int] = [:]
    var count: Int = 0

    var field: FieldCatalog.Field {
      let kind = FieldKind.allCases.filter { kinds[$0] != nil }.max {
        kinds[$0] ?? 0 < kinds[$1] ?? 0
      }
      return FieldCatalog.Field(path: path, kind: kind)
    }

    mutating func add(_ value: RawJSON) {
      count += 1
      guard count <= CatalogBuilder.sampleSize || kinds.isEmpty, let kind = FieldValue(value).kind
      else { return }
      kinds[kind, default: 0] += 1
    }
  }

  private let layout: RecordLayout
  private var fields: [String: Tally] = [:]
  private var homes: [RecordRole: [[String]: Tally]] = [:]
  private(set) var count: Int = 0

  init(layout: RecordLayout) { self.layout = layout }

  mutating func add(_ record: UserDTO) {
    count += 1
    for leaf in record.leaves { fields[leaf.name, default: Tally(path: leaf.path)].add(leaf.value) }
    for (role, slot) in record.slots where count <= Self.sampleSize || homes[role] == nil {
      let path = record.leaves[slot.leaf].path + slot.rest
      homes[role, default: [:]][path, default: Tally(path: path)].add(slot.value)
    }
  }

  var catalog: FieldCatalog {
    var catalog = FieldCatalog()
    (catalog.fields, catalog.readOnlyKeys) = (fields.mapValues(\.field), layout.readOnlyKeys)
    var best = homes.compactMapValues { tallies in
      tallies.values.max { ($0.count, $1.path.joined()) < ($1.count, $0.path.joined()) }
    }
    // A name is kept whole, in parts or both ways, as most records keep it.
    let (whole, parts) = (best[.name]?.count ?? 0, best[.firstName]?.count ?? 0)
    if whole * 2 < parts { best[.name] = nil }
    if parts * 2 <= whole { (best[.firstName], best[.lastName]) = (nil, nil) }
    for (role, tally) in best { catalog.homes[role.rawValue] = tally.field }

    for (name, path) in layout.map {
      let field = FieldCatalog.Field(path: path.split(separator: ".").map(String.init), kind: nil)
      if RecordRole(rawValue: name) != nil {
        catalog.homes[name] = catalog.homes[name] ?? field
      } else {
        catalog.fields[name] = catalog.fields[name] ?? field
      }
    }
    guard let template = layout.template.map({ UserDTO($0, layout: layout) }) else {
      return catalog
    }
    for leaf in template.leaves {
      catalog.fields[leaf.name] = .init(path: leaf.path, kind: FieldValue(leaf.value).kind)
    }
    for role in RecordRole.allCases where catalog.homes[role.rawValue] == nil {
      if role == .name && parts > 0 { continue }
      catalog.homes[role.rawValue] = template.home(of: role)
    }
    return catalog
  }
}

extension UserService {
  /// Reads records until it has seen a fair sample, and all of `names` if the source has them.
  ///
  /// With `wantsIDs` it also gives every id, unless the list is longer than the sample.
  func survey(layout: RecordLayout, covering names: [String], wantsIDs: Bool) async throws -> (
    catalog: FieldCatalog, ids: Set<String>?
  ) {
    var (builder, ids, isWhole) = (CatalogBuilder(layout: layout), Set<String>(), false)
    let isEnough = { (builder: CatalogBuilder) in names.allSatisfy(builder.catalog.knows) }
    do {
      try await records { page in
        for record in page.records {
          builder.add(UserDTO(record, layout: layout))
          if wantsIDs, let id = layout.id(of: record) { ids.insert(id) }
          if builder.count == CatalogBuilder.sampleSize, isEnough(builder) { return false }
        }
        isWhole = !page.hasMore
        return !isEnough(builder) || wantsIDs && builder.count < CatalogBuilder.sampleSize
      }
    } catch is ServiceError where isEnough(builder) {
      // A source may take writes from someone whom it gives no list.
    }
    return (builder.catalog, wantsIDs && isWhole ? ids : nil)
  }
}
