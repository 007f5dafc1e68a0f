import Core
import Foundation

private struct Note: StateValue, Identifiable, Codable {
  struct Author: StateValue, Codable {
    var name: String
    var age: Int
  }

  let id: Int
  var text: String
  var isPinned: Bool
  var tags: [String]
  var author: Author
}

extension Bench {
  func savedState() async throws {
    let (tenth, whole) = (
      try await loadAndSave(scaled(10_000)), try await loadAndSave(scaled(100_000))
    )
    report("Loading 100,000 notes, 14 MB: each", whole.load, versus: tenth.load, "a tenth")
    report("Saving them: each", whole.save, versus: tenth.save, "a tenth")
  }

  /// The best of five, in a storage in memory.
  private func loadAndSave(_ count: Int) async throws -> (load: Cost, save: Cost) {
    let notes = (0..<count).map {
      Note(
        id: $0, text: "A note of some length, number \($0)", isPinned: false, tags: ["a", "b"],
        author: .init(name: "Sample \($0)", age: 30))
    }
    let disk = Locked<Data?>(nil)
    let storage = Storage(
      load: { disk.withLock { $0 } }, save: { data in disk.withLock { $0 = data } },
      setAside: { _ in })
    var (load, save) = (Double.infinity, Double.infinity)
    for round in 0...(isBrief ? 1 : 5) {
      let saving = Persistence<Mutation<[Note]>, [Note]>(
        restoring: \.self, storage: storage,
        restored: { saved in Mutation { $0 = saved ?? notes } },
        failed: { error in fatalError(error.message) })
      let start = ContinuousClock.now
      let store = Store<Mutation<[Note]>>(initState: [], middlewares: [saving])
      await store.settled()
      let loaded = ContinuousClock.now
      store.commit { $0[0].author.age += 1 }
      try await saving.flush()
      // The first round finds no file, so it neither decodes one nor searches it for unread keys.
      if round > 0 {
        save = min(save, loaded.duration(to: .now) / .nanoseconds(count))
        load = min(load, start.duration(to: loaded) / .nanoseconds(count))
      }
      check([store.state.count, store.state[0].author.age], [count, 31 + round])
    }
    return (Cost(nanoseconds: load), Cost(nanoseconds: save))
  }
}
