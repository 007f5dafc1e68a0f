import Core
import Foundation
import Observation
import Synchronization

private struct Item: StateValue, Identifiable {
  let id: Int
  var count: Int = 0
}

private enum ItemAction: FieldEditAction {
  case set(FieldEdit<Item>)

  func reduce(_ item: inout Item) { if case .set(let edit) = self { edit.reduce(&item) } }
}

private struct Desk: StateValue {
  var count: Int = 0
  var fixed: Item = Item(id: 0)
  var sheet: Item?
  var rows: EntityTable<Item> = []
  var byID: [Int: Item] = [:]
  var stack: ScreenStack<Item> = ScreenStack()
}

private enum DeskAction: ParentAction {
  /// Replaces every child that can go with one of this id.
  case replaced(Int)
  case fixed(ItemAction)
  case sheet(ItemAction)
  case row(Int, ItemAction)
  case keyed(Int, ItemAction)
  case screen(ScreenID, ItemAction)

  struct Children: ChildGroup {
    typealias One = Scope<DeskAction, ItemAction>
    typealias Many<Key: Hashable & Sendable> = KeyedScope<DeskAction, ItemAction, Key>

    let fixed: One = Scope(state: \.fixed, embed: DeskAction.fixed)
    let sheet: One = Scope(optionalState: \.sheet, embed: DeskAction.sheet)
    let rows: Many<Int> = KeyedScope(table: \.rows, embed: DeskAction.row)
    let byID: Many<Int> = KeyedScope(dictionary: \.byID, embed: DeskAction.keyed)
    let screens: Many<ScreenID> = KeyedScope(stack: \.stack, embed: DeskAction.screen)
  }

  func update(_ desk: inout Desk) {
    desk.count += 1
    guard case .replaced(let id) = self else { return }
    let item = Item(id: id)
    (desk.sheet, desk.rows, desk.byID) = (item, [item], [id: item])
    desk.stack.replaceAll(with: [item])
  }
}

extension Bench {
  /// A million updates through every kind of subscriber and view. It stops unless time and memory
  /// stay flat.
  func soak() async {
    let (app, rounds) = (WatchedDesk(), scaled(1_000))
    var peaks: [Int] = []
    for _ in 1...10 {
      for _ in 0..<rounds { _ = await app.timeRound() }
      peaks.append(Self.peakMemory)
    }
    // The machine's speed drifts, so the worn store takes turns with a new one.
    let new = WatchedDesk()
    var (worn, fresh) = (Double.infinity, Double.infinity)
    for _ in 0..<rounds / 10 + 1 {
      (worn, fresh) = (min(worn, await app.timeRound()), min(fresh, await new.timeRound()))
    }
    let growth = (peaks[9] - peaks[0]) / 1_024
    report(
      "A million updates of every subscriber and view", String(format: "%.0f ns", worn),
      String(format: "%.2fx a new store", worn / fresh), "\(growth) kB more")
    check(isBrief || worn < 2 * fresh && growth < 2_048, true)
  }
}

/// A store with one subscriber of each kind.
@MainActor
private final class WatchedDesk {
  private let store: Store<DeskAction>
  private let desk: ViewStore<DeskAction>
  private let heard: Latest = Latest()
  private let subscriptions: [Subscription]
  private let lasting: Subscription
  private let loop: Task<Void, Never>
  private var rounds: Int = 0

  init() {
    let watch = AnyMiddleware<ItemAction>.onChange(of: \.count) { _, _ in .zero }
    store = Store(initState: Desk(), middlewares: [AnyMiddleware(lifting: [watch])])
    desk = ViewStore(store)
    let hear: @Sendable (Int) -> Void = { [heard] _ in heard.value.add(1, ordering: .relaxed) }
    let (count, memo) = (store.derive(\.count), Memo<Desk, Int>(\.count) { -$0 })
    subscriptions = [
      store.subscribe(\.count, receive: hear), store.subscribe({ memo($0) }, receive: hear),
      count.subscribe(receive: hear), count.combined(with: count, +).subscribe(receive: hear),
      store.derive(fromChange: { $0.count + $1.count }).subscribe(receive: hear),
      desk.sink(map: \.count, receive: hear),
    ]
    lasting = desk.scope(\.fixed).sink(map: \.count) { _ in }
    loop = Task.detached { [values = store.values(\.count)] in for await _ in values {} }
  }

  deinit { loop.cancel() }

  /// Nanoseconds for each of 100 updates: one replaces the children, and the rest edit them in turn.
  func timeRound() async -> Double {
    let time = ContinuousClock().measure { play(rounds) }
    await store.settled()
    rounds += 1
    check(heard.value.load(ordering: .relaxed), subscriptions.count * (1 + 100 * rounds))
    return time / .nanoseconds(100)
  }

  private func play(_ round: Int) {
    desk.dispatch(.replaced(round))
    let children = [
      desk.scope(\.fixed), desk.scope(ifPresent: \.sheet), desk.scope(ifPresent: \.rows, id: round),
      desk.scope(ifPresent: \.byID, id: round),
      desk.scope(ifPresent: \.screens, id: desk.stack.path[0]),
    ].compactMap(\.self)
    _ = desk.scope(ifPresent: \.rows, id: -round - 1)
    var calls = 0
    let sinks = children.map { $0.sink(map: \.count) { _ in calls += 1 } }
    let notices = Latest()
    for step in 0..<99 {
      let child = children[step % 5]
      _ = withObservationTracking(
        { child.count }, onChange: { notices.value.add(1, ordering: .relaxed) })
      child.count += 1
    }
    check([calls - sinks.count, notices.value.load(ordering: .relaxed)], [99, 99])
  }
}
