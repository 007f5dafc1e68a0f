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
    let watch = AnyMiddleware<ItemAction>.onChange(of: \.count) { _, _ in .zero }
    let store = Store<DeskAction>(initState: Desk(), middlewares: [AnyMiddleware(lifting: [watch])])
    let (desk, heard) = (ViewStore(store), Latest())
    let hear: @Sendable (Int) -> Void = { _ in heard.value.add(1, ordering: .relaxed) }
    let (count, memo) = (store.derive(\.count), Memo<Desk, Int>(\.count) { -$0 })
    let subscriptions = [
      store.subscribe(\.count, receive: hear), store.subscribe({ memo($0) }, receive: hear),
      count.subscribe(receive: hear), count.combined(with: count, +).subscribe(receive: hear),
      store.derive(fromChange: { $0.count + $1.count }).subscribe(receive: hear),
      desk.sink(map: \.count, receive: hear),
    ]
    let lasting = desk.scope(\.fixed).sink(map: \.count) { _ in }
    let values = store.values(\.count)
    let loop = Task.detached { for await _ in values {} }

    // Each round is 100 updates: one replaces the children, and the rest edit them in turn.
    var (times, peaks) = ([Double](), [Int]())
    let rounds = scaled(1_000)
    for tenth in 0..<10 {
      var best = Double.infinity
      for round in tenth * rounds..<(tenth + 1) * rounds {
        best = min(best, ContinuousClock().measure { play(round, on: desk) } / .nanoseconds(100))
        await store.settled()
      }
      (times, peaks) = (times + [best], peaks + [Self.peakMemory])
    }
    loop.cancel()
    withExtendedLifetime(lasting) {}
    check(heard.value.load(ordering: .relaxed), subscriptions.count * (1 + 1_000 * rounds))
    let growth = (peaks[9] - peaks[0]) / 1_024
    report(
      "A million updates of every subscriber and view", String(format: "%.0f ns", times[9]),
      String(format: "%.2fx the first tenth", times[9] / times[0]), "\(growth) kB more")
    check(isBrief || times[9] < 2 * times[0] && growth < 2_048, true)
  }

  private func play(_ round: Int, on desk: ViewStore<DeskAction>) {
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
