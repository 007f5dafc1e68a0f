/// A value that shows changes at once, and takes back exactly those that the server refuses.
///
/// It holds what the server has confirmed, and the changes since. A change is an ``Action`` on the
/// value, with an id. Write it to set ("the name is B"), not to step ("add 1"): a refresh may
/// already contain a change that is still pending here, and then it is applied twice.
public struct Optimistic<Change: Action & Identifiable & Equatable>: StateValue {
  /// The value that the changes apply to.
  public typealias Value = Change.StateType

  fileprivate struct Entry: StateValue {
    var change: Change
    /// The latest refresh at the time of the confirmation.
    var confirmedAt: Int?
    var isConfirmed: Bool { confirmedAt != nil }
  }

  private var base: Value
  /// In the order in which they were made, whatever the order of the replies.
  private var entries: [Entry] = []
  private var isRefreshing: Bool = false

  /// The number of the latest refresh. Send it along with the request, for ``endRefresh(_:with:)``.
  public private(set) var latestRefresh: Int = 0

  /// Starts from a confirmed value.
  public init(_ value: Value) { base = value }

  /// The value to show: with every change that has not failed.
  public var value: Value { applying(entries) }

  /// The value with only the changes that the server has accepted.
  public var confirmed: Value { applying(entries.filter(\.isConfirmed)) }

  /// The changes that wait for a reply, oldest first.
  public var pending: [Change] { entries.filter { !$0.isConfirmed }.map(\.change) }

  /// Shows a change that has been sent to the server.
  public mutating func begin(_ change: Change) { entries.append(Entry(change: change)) }

  /// Keeps a change, or in its place the one that the server really made.
  public mutating func confirm(_ id: Change.ID, as actual: Change? = nil) {
    guard let index = pendingIndex(of: id) else { return }
    entries[index] = Entry(change: actual ?? entries[index].change, confirmedAt: latestRefresh)
    foldConfirmed()
  }

  /// Takes a change back, and leaves the others.
  public mutating func fail(_ id: Change.ID) {
    guard let index = pendingIndex(of: id) else { return }
    entries.remove(at: index)
    foldConfirmed()
  }

  /// Notes that the whole value is being fetched again. An earlier refresh no longer counts.
  public mutating func beginRefresh() {
    endRefresh(latestRefresh, with: nil)
    latestRefresh += 1
    isRefreshing = true
  }

  /// Ends a refresh with the fetched value, or with nil if it failed. Changes that were confirmed
  /// meanwhile stay, since the server may have answered before it had them.
  public mutating func endRefresh(_ refresh: Int, with fetched: Value?) {
    guard isRefreshing, refresh == latestRefresh else { return }
    if let fetched {
      base = fetched
      // What was confirmed before the refresh began is in the fetched value, or has been replaced.
      entries.removeAll { $0.confirmedAt ?? refresh < refresh }
    }
    isRefreshing = false
    foldConfirmed()
  }

  private func pendingIndex(of id: Change.ID) -> Int? {
    entries.firstIndex { !$0.isConfirmed && $0.change.id == id }
  }

  private func applying(_ entries: [Entry]) -> Value {
    entries.reduce(into: base) { $1.change.reduce(&$0) }
  }

  private mutating func foldConfirmed() {
    while !isRefreshing, entries.first?.isConfirmed == true {
      entries.removeFirst().change.reduce(&base)
    }
  }
}

extension Optimistic: Codable where Change: Codable, Change.StateType: Codable {}
extension Optimistic.Entry: Codable where Change: Codable {}
