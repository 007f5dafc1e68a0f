import Foundation
import Testing

@testable import Core

struct RestoreTests {
  enum Mode: StateValue, Codable {
    case list
    case grid(columns: Int, rows: Int)
  }

  struct HandCoded: StateValue, Codable {
    var text: String?
    var left = 0
    var right = 0

    enum CodingKeys: CodingKey { case text, left, right }

    func encode(to encoder: any Encoder) throws {
      var fields = encoder.container(keyedBy: CodingKeys.self)
      try fields.encode(text, forKey: .text)
      try fields.encode(left, forKey: .left)
      try fields.encode(right, forKey: .right)
    }
  }

  struct Library: StateValue, Codable {
    var title = "Untitled"
    var date = Date.distantPast
    var words = ["sample"]
    var board = [0, 0, 0]
    var note = HandCoded()
    var other: ContiguousArray<Int> = []
    var account: Row? = Row(id: 1)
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
      ({ $0.board = [1, 0, 3] }, { $0.board[1] = 5 }),
      ({ $0.note.left = 1 }, { $0.note.right = 2 }),
      ({ $0.open?.count = 1 }, { $0.open?.count = 2 }),
    ]

  @Test(arguments: edits.indices) func itIsAsIfTheChangeHadComeAfterTheLoad(index: Int) {
    let (saved, mine) = Self.edits[index]
    var (theirs, own) = (Library(), Library())
    saved(&theirs)
    mine(&own)
    let restored = Restored(theirs, initial: Library())
    #expect(!restored.clashes(with: own))
    restored.merge(into: &own)
    mine(&theirs)
    #expect(Difference.between(own, theirs) == [])
  }

  /// In each pair, the second replaces what the first saved.
  static let clashes:
    [(saved: @Sendable (inout Library) -> Void, mine: @Sendable (inout Library) -> Void)] = [
      ({ $0.title = "Saved" }, { $0.title = "Mine" }),
      ({ $0.other = [1] }, { $0.other = [2] }),
      ({ $0.stack = ScreenStack([1, 2]) }, { $0.stack = ScreenStack([9]) }),
      (
        { $0.table.upsert(Row(id: 2, counter: Counter(log: ["saved"]))) },
        { $0.table.upsert(Row(id: 2)) }
      ),
      ({ $0.byName["a"]?.log = ["saved"] }, { $0.byName["a"] = nil }),
      ({ $0.account?.counter.log = ["saved"] }, { $0.account = Row(id: 2) }),
    ]

  @Test(arguments: clashes.indices) func aChangeThatReplacesSomethingSavedWinsAndIsKnownToClash(
    index: Int
  ) {
    var (theirs, own) = (Library(), Library())
    Self.clashes[index].saved(&theirs)
    Self.clashes[index].mine(&own)
    let (restored, expected) = (Restored(theirs, initial: Library()), own)
    #expect(restored.clashes(with: own))
    restored.merge(into: &own)
    #expect(own == expected)
  }
}
