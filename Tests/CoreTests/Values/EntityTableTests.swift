import Core
import CoreTesting
import Foundation
import Testing

struct EntityTableTests {
  @Test(arguments: 0..<4 as Range<UInt64>) func itActsAsAnArrayAndADictionaryDo(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var table = EntityTable((0..<600).map { Row(id: $0) })
    var order = Array(0..<600)
    var rows = Dictionary(uniqueKeysWithValues: table.map { ($0.id, $0) })
    for step in 0..<1_500 {
      let (before, id) = (table, Int.random(in: 0..<700, using: &random))
      let (old, row) = (rows[id], Row(id: id, counter: Counter(count: step % 2)))
      // Higher seeds remove more, until the table closes its gaps.
      switch Int.random(in: 0..<(4 + Int(seed * seed)), using: &random) {
      case 0: (rows[id], _) = (row, table.upsert(row))
      case 1: (rows[id], table[id: id]) = (row, row)
      case 2: _ = (rows[id]?.counter.count += 1, table[id: id]?.counter.count += 1)
      default: #expect(table.remove(id: id) == rows.removeValue(forKey: id))
      }
      if old == nil, rows[id] != nil { order.append(id) }
      if old != nil, rows[id] == nil { order.remove(at: order.firstIndex(of: id) ?? -1) }
      #expect(table[id: id] == rows[id] && before[id: id] == old)
      #expect((table == before) == (rows[id] == old))
      guard step.isMultiple(of: 250) else { continue }
      let expected = order.compactMap { rows[$0] }
      #expect(Array(table) == expected && table == EntityTable(expected))
      #expect(table.indices.map { table[$0] } == expected)
      #expect(order.map(table.position) == Array(order.indices))
    }
  }

  @Test func anEditComparesOnePageAndLeavesTheSnapshotAlone() {
    struct Counted: Identifiable, Equatable {
      let id: Int
      let comparisons: Record<Int>
      var value = 0

      static func == (left: Counted, right: Counted) -> Bool {
        left.comparisons.append(left.id)
        return left.value == right.value
      }
    }
    let comparisons = Record<Int>()
    var table = EntityTable((0..<100_000).lazy.map { Counted(id: $0, comparisons: comparisons) })
    let snapshot = table
    table[id: 70_000]?.value = 1
    #expect(table != snapshot)
    #expect(comparisons.all.count <= 512)
    #expect(snapshot[id: 70_000]?.value == 0)
  }

  @Test func orderCountsForEquality() {
    var table: EntityTable = [Row(id: 1), Row(id: 2)]
    #expect(table != [Row(id: 2), Row(id: 1)])
    table.rearrange { $0.reverse() }
    #expect(table == [Row(id: 2), Row(id: 1)] && table.position(of: 1) == 1)
  }

  @Test func itIsCodedAsAnArrayAndRefusesDuplicates() throws {
    func decode(_ rows: [Row]) throws -> EntityTable<Row> {
      try JSONDecoder().decode(EntityTable<Row>.self, from: JSONEncoder().encode(rows))
    }
    let rows = [Row(id: 2), Row(id: 1)]
    #expect(try JSONDecoder().decode([Row].self, from: JSONEncoder().encode(decode(rows))) == rows)
    #expect(throws: DecodingError.self) { try decode(rows + rows) }
  }

  #if !os(iOS)
    @Test func changingAnIdInPlaceStops() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        var table: EntityTable = [Row(id: 1)]
        table[id: 1] = Row(id: 2)
      }
      #expect(
        result.errorText.contains(
          "The Row at id 1 of an EntityTable was given the id 2. To change an id, remove the entity"
        ))
    }
  #endif
}
