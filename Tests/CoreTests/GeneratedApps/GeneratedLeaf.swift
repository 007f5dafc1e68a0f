import Core
import CoreTesting

/// A screen with no children. Its `birth` is unique, and unlike its id is hidden from the store.
struct GeneratedLeaf: StateValue, Identifiable {
  let id: Int
  let birth: Int
  var notes: Set<Int> = []
  var isRestored = false
  var replies: [Request] = []
  var pokes = 0
  /// The births of other leaves whose actions reached this one.
  var strangers: [Int] = []

  struct Request: Hashable {
    enum Kind: CaseIterable {
      case plain, outliving, latest, debounced, queued, queuedAndTagged, retried
      case throttledOutside, throttledInside
    }

    let number: Int
    let kind: Kind
    var attempt = 1
  }
}

enum LeafAction: Action {
  case request(GeneratedLeaf.Request)
  case reply(GeneratedLeaf.Request, birth: Int)
  case poke(birth: Int)
  case note(Int)
  case restored(Set<Int>?)
  case failed(ModelError)

  func reduce(_ leaf: inout GeneratedLeaf) {
    switch self {
    case .reply(_, let birth) where birth != leaf.birth, .poke(let birth) where birth != leaf.birth:
      leaf.strangers.append(birth)
    case .reply(let request, _): leaf.replies.append(request)
    case .poke: leaf.pokes += 1
    case .note(let note): leaf.notes.insert(note)
    case .restored(let notes): (leaf.notes, leaf.isRestored) = (leaf.notes.union(notes ?? []), true)
    case .request, .failed: break
    }
  }
}

/// What the leaves' middlewares saw, by birth.
final class LeafLog: Sendable {
  struct Run {
    let birth: Int
    let request: GeneratedLeaf.Request
    let time: Duration
  }

  static let interval = Duration.seconds(3)

  let gate = Gate()
  let starts = Record<Int>()
  let pokeChanges = Record<Int>()
  let notesSeenAfterReducing = Record<Int>()
  let runs = Record<Run>()
  let finished = Record<(request: GeneratedLeaf.Request, birth: Int, wasCancelled: Bool)>()

  /// The hooks that answer no action.
  var hooks: AnyMiddleware<LeafAction> {
    struct Starts: Middleware {
      let starts: Record<Int>
      func didStart(state: GeneratedLeaf) -> Box<LeafAction> {
        starts.append(state.birth)
        return .zero
      }
    }
    let changes = AnyMiddleware<LeafAction>.onChange(of: { [$0.birth, $0.pokes] }) { [self] in
      pokeChanges.append($0[0] == $1[0] ? $1[0] : -1)
      return .zero
    }
    return AnyMiddleware([Starts(starts: starts), changes])
  }
}

extension LeafLog: Middleware {
  func run(state: GeneratedLeaf, action: LeafAction) -> Box<LeafAction> {
    guard case .request(let request) = action else { return .zero }
    let work = Box<LeafAction>.throwTask { [self, birth = state.birth] dispatcher in
      runs.append(Run(birth: birth, request: request, time: dispatcher.now))
      try await gate.wait("\(request)")
      finished.append((request, birth, dispatcher.isCancelled))
      dispatcher(.reply(request, birth: birth))
      guard request.kind == .retried else { return }
      var next = request
      next.attempt += 1
      if next.attempt <= 3 { dispatcher(.request(next)) }
      try await dispatcher.sleep(for: .seconds(2))
    }
    let id = request.kind
    return switch request.kind {
    case .plain: work
    case .outliving: work.outlivingScope()
    case .latest: work.cancellable(id: id)
    case .debounced: work.debounce(id: id, for: Self.interval).queued(id: id)
    case .queued: work.queued(id: id)
    case .queuedAndTagged: work.tagged(id: id).queued(id: id).queued(id: 0)
    case .retried: work.shared(id: id)
    case .throttledOutside: work.cancellable(id: id).throttle(id: id, for: Self.interval)
    case .throttledInside: work.throttle(id: id, for: Self.interval).cancellable(id: id)
    }
  }

  func didReduce(state: GeneratedLeaf, action: LeafAction) -> Box<LeafAction> {
    if case .note(let note) = action, state.notes.contains(note) {
      notesSeenAfterReducing.append(note)
    }
    return .zero
  }
}
