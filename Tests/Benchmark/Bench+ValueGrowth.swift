import Core
import Foundation
import Synchronization

private struct Item: StateValue, Identifiable, Codable {
  let id: Int
  var edits: Int = 0
}

private struct ItemEdit: Action, Codable {
  let id: Int
  func reduce(_ items: inout EntityTable<Item>) { items[id: id]?.edits += 1 }
}

private struct Put: Action, Identifiable, Equatable {
  let id: Int
  func reduce(_ number: inout Int) { number = id }
}

private struct Append: Action {
  func reduce(_ numbers: inout [Int]) { numbers.append(numbers.count) }
}

extension Bench {
  /// The memory in use now. That includes freed pages, and on macOS is the peak, so measure before the large suites.
  static var bytesInUse: Int {
    #if canImport(Darwin)
      return peakMemory
    #else
      guard let sizes = try? String(contentsOfFile: "/proc/self/statm", encoding: .utf8),
        let pages = Int(sizes.split(separator: " ")[1])
      else { fatalError("The process's memory cannot be read from /proc/self/statm.") }
      return pages * Int(getpagesize())
    #endif
  }

  /// Each row is the cost of one operation, against the same at a tenth of the size.
  func valueGrowth() async {
    timelineMemory()
    await atTwoSizes("Optimistic: confirm in reverse, of 30,000", 30_000) { size in
      await measure(size) { count in
        var number = Optimistic<Put>(0)
        for id in 1...count { number.begin(Put(id: id)) }
        for id in (1...count).reversed() { number.confirm(id) }
        check(number, Optimistic(count))
      }
    }
    await atTwoSizes("- 30,000 behind one that is never answered", 30_000) { size in
      await measure(size) { count in
        var number = Optimistic<Put>(0)
        number.begin(Put(id: 0))
        for id in 1...count {
          number.begin(Put(id: id))
          number.confirm(id)
          check(number.value, id)
        }
      }
    }
    await atTwoSizes("Record one row's edit, among 100,000", 100_000, recordedEdit)
    await atTwoSizes("An observed insert, among 1,000,000", 1_000_000, observedInsert)
  }

  private func timelineMemory() {
    let (count, before) = (scaled(300_000), Self.bytesInUse)
    var timeline = Timeline(initState: [], actions: Array(repeating: Append(), count: count))
    timeline.jump(to: count)
    let bytes = Self.bytesInUse - before
    timeline.jump(to: count / 3)
    check(timeline.state.count, count / 3)
    let ratio = String(format: "%.1fx the last state", Double(bytes) / Double(count * 8))
    report("A timeline of 300,000 appends", "\(bytes / 1_000_000) MB", ratio)
  }

  private func items(_ count: Int) -> EntityTable<Item> {
    EntityTable((0..<scaled(count)).lazy.map { Item(id: $0) })
  }

  private func recordedEdit(among size: Int) async -> Cost {
    let lines = Latest()
    let recorder = RecordingMiddleware<ItemEdit>(
      write: { _ in lines.value.add(1, ordering: .relaxed) }, onFailure: { fatalError("\($0)") })
    let store = Store(initState: items(size), middlewares: [recorder.asAnyMiddleware])
    store.dispatch(action: ItemEdit(id: 0))  // It writes the whole first state.
    return await measure(100) { count in
      lines.value.store(0, ordering: .relaxed)
      for step in 0..<count { store.dispatch(action: ItemEdit(id: step * 7_919 % scaled(size))) }
      check(lines.value.load(ordering: .relaxed), count)
    }
  }

  private func observedInsert(among size: Int) async -> Cost {
    let viewStore = ViewStore(Store<Mutation<EntityTable<Item>>>(initState: items(size)))
    var shown = 0
    let subscription = viewStore.sink(map: { $0 }, receive: { shown = $0.count })
    defer { subscription.cancel() }
    return await measure(200) { count in
      let before = shown
      for _ in 0..<count { viewStore.dispatch(Mutation { $0.upsert(Item(id: $0.count)) }) }
      check(shown, before + count)
    }
  }
}
