import Core
import CoreTesting
import Foundation
import TestSupport
import Testing

/// Random runs of an app with every feature at once, checked against the guarantees at each step.
@MainActor struct GeneratedAppTests {
  @Test func everyGuaranteeHoldsWhenFeaturesMeet() throws {
    let count = UInt64(sized(30))
    for seed in 0..<count {
      let run = GeneratedRun(seed: seed)
      for _ in 0..<120 { try run.step() }
      try run.finish()
    }
  }
}

@MainActor private final class GeneratedRun {
  typealias Root = GeneratedParent<GeneratedParent<LeafAction>>
  typealias Request = GeneratedLeaf.Request

  let seed: UInt64
  var random: GeneratorWithCount
  let (log, clock, executor, problems) = (
    LeafLog(), TestClock(), ManualExecutor(), Record<Problem>()
  )
  let (storageGate, disk) = (Gate(ignoresCancellation: false), Locked<Data?>(nil))
  let store: Store<Root>
  let view: ViewStore<Root>

  // The model.
  var everSeen: Set<Int> = []
  var requests: [Int: [Request]] = [:]
  var views: [(birth: Int, view: ViewStore<LeafAction>)] = []
  var notes: [Int] = []
  var notesToKeep: Set<Int> = []
  var notesOnDisk: Set<Int> = []

  init(seed: UInt64) {
    (self.seed, random) = (seed, GeneratorWithCount(seed: seed))
    let storage = Storage(
      load: { [storageGate, disk] in
        try await storageGate.wait("load")
        return disk.withLock { $0 }
      },
      save: { [storageGate, disk] data in
        try await storageGate.wait("save")
        disk.withLock { $0 = data }
      }, setAside: { _ in Issue.record("The file is damaged.") })
    let saving = Persistence<LeafAction, Set<Int>>(
      restoring: \.notes, storage: storage, restored: LeafAction.restored, failed: LeafAction.failed
    )
    store = Store(
      initState: Root.make(id: 0, &random),
      middlewares: [
        AnyMiddleware(lifting: [log, log.hooks]),
        Root.children.sheet.lift(GeneratedParent<LeafAction>.children.sheet.lift(saving)),
      ], clock: clock, executor: executor, onProblem: problems.append)
    view = ViewStore(store)
    everSeen = Set(leaves.map(\.leaf.birth))
  }

  var leaves: [LeafAddress<Root>] { Root.leaves(in: store.state) }

  func step() throws {
    let all = leaves
    // Work gathers on a few leaves, so that their effects meet.
    let favourite =
      random.below(2) == 0 ? all.first : all.prefix(4).randomElement(using: &random.random)
    switch (random.below(12), random.below(6) == 0 ? all.last : favourite) {
    case (0...3, let address?): try request(at: address)
    case (4...5, let address?): note(at: address, closing: random.below(8) == 0)
    case (6, _): try askForAView()
    case (7...8, _):
      if let label = log.gate.waiting.randomElement(using: &random.random) {
        log.gate.release(label)
      }
      if let label = storageGate.waiting.first {
        storageGate.release(throwing: label == "save" && random.below(3) == 0 ? Refused() : nil)
      }
    case (9...10, _): clock.advance(by: .seconds(1))
    default: store.dispatch(actions: Root.changes(store.state, &random))
    }
    executor.runQueuedJobs()
    try check()
  }

  /// Half the time the store has moved on since the snapshot that the view asks from.
  func askForAView() throws {
    view.dispatch(.edit { _ in })
    guard let address = leaves.randomElement(using: &random.random) else { return }
    let (isLate, choice) = (random.below(2) == 0, random.below(2) * random.below(8))
    if isLate {
      store.dispatch(address.embed(.poke(birth: address.leaf.birth)))
      store.dispatch(actions: Root.changes(store.state, &random))
    }
    guard let asked = address.view(view, choice) else {
      return try require(isLate && choice > 0, "A child in the snapshot has a view store")
    }
    try require(asked.state == address.leaf || isLate && choice > 0, "One render sees one state")
    views = views.suffix(3) + [(asked.birth, asked)]
  }

  func request(at address: LeafAddress<Root>) throws {
    let kinds = Request.Kind.allCases
    let kind = kinds[(Int(seed) + random.below(3) * 4) % kinds.count]
    let (request, birth) = (Request(number: random.unique(), kind: kind), address.leaf.birth)
    let isFirst = !requests[birth, default: []].contains { $0.kind == kind }
    requests[birth, default: []].append(request)
    store.dispatch(address.embed(.request(request)))
    executor.runQueuedJobs()
    // A queue belongs to a place, but no other policy of an earlier child holds up a new one.
    guard isFirst, ![.debounced, .queued, .queuedAndTagged].contains(kind) else { return }
    try require(log.runs.all.last?.request == request, "A child's first request starts at once")
  }

  func note(at address: LeafAddress<Root>, closing: Bool) {
    let note = random.unique()
    notes.append(note)
    if address.isInSheets { notesToKeep.insert(note) }
    let embed = closing ? address.embedClosing ?? address.embed : address.embed
    store.dispatch(embed(.note(note)))
  }

  func check() throws {
    let before = Dictionary(uniqueKeysWithValues: leaves.map { ($0.leaf.birth, $0.leaf) })
    for (birth, view) in views { view.dispatch(.poke(birth: birth)) }
    executor.runQueuedJobs()
    let (all, changes) = (leaves, log.pokeChanges.all)
    everSeen.formUnion(all.map(\.leaf.birth))
    for address in all {
      let leaf = address.leaf
      let own = views.filter { $0.birth == leaf.birth }
      try require(leaf.strangers.isEmpty, "Nothing of a removed child reaches its successor")
      try require(leaf.pokes - own.count == before[leaf.birth]?.pokes, "A live view dispatches")
      try require(own.allSatisfy { $0.view.state == leaf }, "A view shows its own dispatch")
      let count = changes.count { $0 == leaf.birth }
      try require(count == leaf.pokes, "onChange sees each change once")
      if address.isInSheets, leaf.isRestored { notesToKeep.formUnion(leaf.notes) }
    }
    try require(!changes.contains(-1), "onChange never compares two children")
    try require(log.starts.all.sorted() == everSeen.sorted(), "Each child is started once")
    try require(log.notesSeenAfterReducing.all == notes, "didReduce sees each of its actions")
    try require(
      problems.all.allSatisfy { $0.description.contains("A Persistence") },
      "No misuse in \(problems.all)")

    struct File: Decodable { let value: Set<Int> }
    let saved = try disk.withLock { $0 }.map { try JSONDecoder().decode(File.self, from: $0).value }
    try require(notesOnDisk.isSubset(of: saved ?? []), "What was saved is never lost")
    notesOnDisk = saved ?? []
  }

  /// Lets everything end, and checks what each policy promises.
  func finish() throws {
    store.dispatch(.edit { $0.sheet = $0.sheet ?? GeneratedParent<LeafAction>.StateType(id: -1) })
    store.dispatch(
      .sheet(.edit { $0.sheet = $0.sheet ?? GeneratedLeaf(id: -1, birth: 1) }, closes: false))
    // One more change, since a save that failed is tried again only then.
    note(at: try #require(leaves.first), closing: false)
    for _ in 0..<500 where !store.runningJobs.isEmpty {
      executor.runQueuedJobs()
      for gate in [log.gate, storageGate] { for label in gate.waiting { gate.release(label) } }
      executor.runQueuedJobs()
      clock.advance(by: .seconds(1))
      executor.runQueuedJobs()
    }
    try require(store.runningJobs.isEmpty, "Every effect ends")
    try check()
    try require(notesToKeep.isSubset(of: notesOnDisk), "Every change is saved")
    let living = Set(leaves.map(\.leaf.birth))
    for (request, birth, wasCancelled) in log.finished.all where wasCancelled {
      let mayBe = !living.contains(birth) || ![.plain, .outliving, .queued].contains(request.kind)
      try require(mayBe, "Only a policy or a removal cancels")
    }
    for leaf in leaves.map(\.leaf) { try checkPolicies(of: leaf) }
  }

  func checkPolicies(of leaf: GeneratedLeaf) throws {
    for (kind, asked) in Dictionary(grouping: requests[leaf.birth] ?? [], by: \.kind) {
      let replies = leaf.replies.filter { $0.kind == kind }
      let times = log.runs.all.filter { $0.birth == leaf.birth && $0.request.kind == kind }.map(
        \.time)
      switch kind {
      case .plain, .outliving: try require(Set(replies) == Set(asked), "Each request is answered")
      case .queued, .queuedAndTagged: try require(replies == asked, "A queue keeps its order")
      case .latest, .debounced: try require(replies.last == asked.last, "The latest wins")
      case .retried:
        let attempts = replies.map(\.attempt)
        try require(
          attempts.count % 3 == 0 && attempts == attempts.indices.map { $0 % 3 + 1 },
          "Each retry runs, and a joiner does not")
      case .throttledOutside, .throttledInside:
        try require(replies.last == asked.last, "A throttle ends on the latest")
        let gaps = zip(times.dropFirst(), times).map(-)
        try require(gaps.allSatisfy { $0 >= LeafLog.interval }, "A throttle keeps its interval")
      }
    }
  }

  func require(_ holds: Bool, _ guarantee: String) throws {
    try #require(holds, "\(guarantee): not so with the seed \(seed).")
  }
}
