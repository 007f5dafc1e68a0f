/// The changes that an ``Optimistic`` lists, in order. A reply finds its change in constant time.
struct OptimisticLog<Change: Action & Identifiable & Equatable>: StateValue {
  struct Entry: StateValue {
    var change: Change
    /// The latest refresh at the time of the confirmation.
    var confirmedAt: Int?
    var isConfirmed: Bool { confirmedAt != nil }
  }

  private struct NumberedEntry: StateValue, Identifiable {
    let id: Int
    var entry: Entry

    static func == (left: Self, right: Self) -> Bool { left.entry == right.entry }
  }

  /// The numbers of the unanswered changes that have one id, oldest first.
  private struct Unanswered: Identifiable {
    let id: AnyID
    var numbers: ArraySlice<Int>
  }

  private var numbered: EntityTable<NumberedEntry> = []
  private var unanswered: EntityTable<Unanswered> = []
  /// From the first entry's number up to the next to be given.
  private var numbers: Range<Int> = 0..<0
  private(set) var confirmedCount: Int = 0

  init(_ entries: [Entry] = []) { for entry in entries { append(entry) } }

  var entries: [Entry] { numbered.map(\.entry) }
  var first: Entry? { numbered[id: numbers.lowerBound]?.entry }

  mutating func append(_ entry: Entry) {
    let (number, id) = (numbers.upperBound, AnyID(entry.change.id))
    numbered.upsert(NumberedEntry(id: number, entry: entry))
    numbers = numbers.lowerBound..<number + 1
    if entry.isConfirmed {
      confirmedCount += 1
    } else if unanswered[id: id]?.numbers.append(number) == nil {
      unanswered.upsert(Unanswered(id: id, numbers: [number]))
    }
  }

  mutating func confirm(_ id: Change.ID, as actual: Change?, at refresh: Int) {
    guard let number = answer(id) else { return }
    if let actual { numbered[id: number]?.entry.change = actual }
    numbered[id: number]?.entry.confirmedAt = refresh
    confirmedCount += 1
  }

  mutating func fail(_ id: Change.ID) { if let number = answer(id) { remove(number) } }

  mutating func removeFirst() {
    guard let first else { return }
    if first.isConfirmed { confirmedCount -= 1 } else { _ = answer(first.change.id) }
    remove(numbers.lowerBound)
  }

  private mutating func answer(_ id: Change.ID) -> Int? {
    let id = AnyID(id)
    let number = unanswered[id: id]?.numbers.popFirst()
    if unanswered[id: id]?.numbers.isEmpty == true { unanswered.remove(id: id) }
    return number
  }

  private mutating func remove(_ number: Int) {
    numbered.remove(id: number)
    while !numbers.isEmpty, first == nil { numbers.removeFirst() }
    // The gaps of an emptied table would hold on to memory.
    if numbered.isEmpty { self = OptimisticLog() }
  }

  static func == (left: Self, right: Self) -> Bool { left.numbered == right.numbered }
}

extension OptimisticLog.Entry: Codable where Change: Codable {}
