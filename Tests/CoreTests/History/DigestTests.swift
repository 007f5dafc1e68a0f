import Core
import Foundation
import Testing

/// Recordings hold digests of this text, so a later release must write it exactly as it is here.
struct DigestTests {
  struct Named: Equatable, CustomStringConvertible {
    var name: String
    var description: String { "<\(name)>" }
  }

  enum Shape: Equatable {
    case dot
    case circle(Double)
    case box(width: Int, height: Int)
  }

  struct Sample: Equatable {
    var list = [1, 2, 3]
    var slice: ArraySlice<Int?> = [1, nil, 3]
    var set: Set = ["a", "b"]
    var byDate = [Date(timeIntervalSince1970: 0.5): Shape.dot]
    var shape = Shape.box(width: 1, height: 2)
    var optional: Undoable<Shape>?
    var named = Named(name: "a")
    var ratio = Double.nan
    var rows: EntityTable<Row> = [Row(id: 1), Row(id: 2)]
    var stack = ScreenStack([Data([1])])
  }

  static let cases: [(edit: @Sendable (inout Sample) -> Void, text: [String])] = [
    ({ $0.list.insert(9, at: 1) }, ["list[1]: added 9"]),
    ({ $0.list = [1, 7] }, ["list[1]: 2 → 7", "list[2]: removed 3"]),
    ({ $0.slice = [1, 2, nil, 3] }, ["slice[1]: added 2"]),
    ({ $0.slice = [nil, nil, 4] }, ["slice[0]: 1 → nil", "slice[2]: 3 → 4"]),
    ({ $0.set = ["b", "c"] }, [#"set["a"]: removed "a""#, #"set["c"]: added "c""#]),
    ({ $0.byDate = $0.byDate.mapValues { _ in .circle(1) } }, ["byDate[0.5]: .dot → .circle(1.0)"]),
    ({ $0.shape = .box(width: 1, height: 3) }, ["shape.box.height: 2 → 3"]),
    (
      { $0.optional = Undoable(.box(width: 1, height: 2)) },
      [
        "optional: nil → Undoable(value: .box(width: 1, height: 2), past: [], future: [], "
          + "openGroup: nil, limit: 100)"
      ]
    ),
    ({ $0.named.name = "b" }, ["named: <a> → <b>"]),
    ({ $0.rows[id: 2]?.counter.count = 1 }, ["rows[id: 2].counter.count: 0 → 1"]),
    ({ $0.stack.push(Data([2])) }, ["stack[#2]: added Ag=="]),
  ]

  @Test(arguments: cases.indices) func eachKindOfValueKeepsItsText(index: Int) {
    var new = Sample()
    Self.cases[index].edit(&new)
    let changes = RecordedChanges(from: Sample(), to: new)
    #expect(changes.first == Self.cases[index].text)
    #expect(changes.digest == Self.cases[index].text.joined(separator: "\n").stableHash)
  }
}
