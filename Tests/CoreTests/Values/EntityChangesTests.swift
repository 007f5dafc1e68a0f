import Core
import CoreTesting
import Testing

struct EntityChangesTests {
  @Test(arguments: 0..<3 as Range<UInt64>) func changesAreExactBetweenAnyTwoCopies(seed: UInt64) {
    var random = SeededGenerator(seed: seed)
    var copies = [EntityTable((0..<300).map { Row(id: $0) })]
    for step in 0..<60 {
      var table = copies[Int.random(in: copies.indices, using: &random)]
      for _ in 0..<Int.random(in: 0...3, using: &random) {
        let id = Int.random(in: 0..<330, using: &random)
        switch Int.random(in: 0..<10, using: &random) {
        case 0: table.rearrange { $0.reverse() }
        case 1...3: table.remove(id: id)
        default: table.upsert(Row(id: id, counter: Counter(count: step % 2)))
        }
      }
      let other = copies[Int.random(in: copies.indices, using: &random)]
      let expected = (0..<330).filter { table[id: $0] != other[id: $0] }
      #expect(table.changedIDs(since: other).sorted() == expected)
      #expect(Array(table.ids) == table.map(\.id))
      #expect((table.ids == other.ids) == (table.map(\.id) == other.map(\.id)))
      copies.append(table)
    }
  }

  @Test func idsChangeOnlyWhenRowsComeGoOrMove() {
    var table: EntityTable = [Row(id: 1), Row(id: 2), Row(id: 3)]
    let ids = table.ids
    table[id: 2]?.counter.count = 5
    #expect(table.ids == ids)
    table.remove(id: 1)
    table.upsert(Row(id: 1))
    #expect(table.ids != ids && table.ids == [2, 3, 1] && table.ids[2] == 1)
  }

  @Test func aRowThatComesAndGoesIsAlwaysFound() {
    var table = EntityTable((0..<20_000).map { Row(id: $0) })
    for id in 0..<19_990 { table.remove(id: id) }
    for _ in 0..<1_000 {
      table.upsert(Row(id: 7))
      #expect(table.position(of: 7) == 10 && table.remove(id: 7) == Row(id: 7))
    }
    #expect(Array(table.ids) == Array(19_990..<20_000))
  }

  #if !os(iOS)
    @Test func rearrangingTwoEntitiesOntoOneIdStops() async {
      let result = await #expect(processExitsWith: .failure, observing: [\.standardErrorContent]) {
        var table: EntityTable = [Row(id: 1), Row(id: 2)]
        table.rearrange { $0[0] = Row(id: 2) }
      }
      #expect(result.errorText.contains("left more than one Row with the id 2"))
    }
  #endif
}
