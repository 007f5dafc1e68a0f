import Core
import Foundation
import Testing

struct RestoreTests {
  enum Mode: StateValue, Codable {
    case list
    case grid(columns: Int, rows: Int)
  }

  struct Library: StateValue, Codable {
    var title = "Untitled"
    var date = Date.distantPast
    var words = ["sample"]
    var tags: Set<String> = ["a", "b"]
    var byName = ["a": Counter()]
    var rows = [Row(id: 1)]
    var table: EntityTable<Row> = [Row(id: 1)]
    var open: Counter? = Counter()
    var later: [Int]?
    var mode = Mode.grid(columns: 1, rows: 1)
    var token = Secret("")
    var draft = Undoable(Counter())
    var stack = ScreenStack<Int>()
  }

  func merging(saved: (inout Library) -> Void, mine: (inout Library) -> Void) -> Library {
    var (theirs, own) = (Library(), Library())
    saved(&theirs)
    mine(&own)
    own.restore(theirs, initial: Library())
    return own
  }

  /// Each pair changes one field in two ways that do not clash.
  static let edits:
    [(saved: @Sendable (inout Library) -> Void, mine: @Sendable (inout Library) -> Void)] = [
      ({ $0.title = "Saved" }, { $0.token = Secret("typed") }),
      ({ $0.date = .distantFuture }, { $0.title = "Mine" }),
      ({ $0.words.append("saved") }, { $0.words.append("mine") }),
      ({ $0.words = ["saved"] }, { $0.words.append("mine") }),
      ({ $0.words.append("saved") }, { $0.words.removeFirst() }),
      ({ $0.tags = ["b", "c"] }, { $0.tags.formSymmetricDifference(["b", "d"]) }),
      ({ $0.byName["a"]?.count = 1 }, { $0.byName["a"]?.log = ["mine"] }),
      ({ $0.byName = ["b": Counter()] }, { $0.byName["c"] = Counter() }),
      ({ $0.rows[0].counter.count = 1 }, { $0.rows[0].counter.log = ["mine"] }),
      ({ $0.table.upsert(Row(id: 2)) }, { $0.table.upsert(Row(id: 3)) }),
      ({ $0.table.upsert(Row(id: 2)) }, { $0.table.remove(id: 1) }),
      ({ $0.open?.count = 1 }, { $0.open?.log = ["mine"] }),
      ({ $0.open = nil }, { $0.title = "Mine" }),
      ({ $0.later = [1] }, { $0.later = ($0.later ?? []) + [2] }),
      ({ $0.mode = .list }, { $0.mode = .grid(columns: 2, rows: 1) }),
      ({ $0.draft.change { $0.count = 1 } }, { $0.draft.change { $0.log = ["mine"] } }),
      ({ $0.title = "Saved" }, { $0.title = "Mine" }),
    ]

  @Test(arguments: edits.indices) func itIsAsIfTheChangeHadComeAfterTheLoad(index: Int) {
    let (saved, mine) = Self.edits[index]
    var expected = Library()
    saved(&expected)
    mine(&expected)
    #expect(Difference.between(merging(saved: saved, mine: mine), expected) == [])
  }

  @Test func aStackThatTheUserHasMovedStaysAsItIs() {
    let merged = merging(saved: { $0.stack = ScreenStack([1, 2]) }, mine: { $0.stack.push(9) })
    #expect(merged.stack == ScreenStack([9]))
  }
}
