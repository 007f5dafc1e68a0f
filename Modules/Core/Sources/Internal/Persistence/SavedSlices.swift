/// The slices of one ``Persistence``, one for each key, and which store or child holds each.
final class SavedSlices<ActionType: Action, Slice: Codable & Equatable & Sendable>: Sendable {
  typealias State = ActionType.StateType
  private typealias Saved = SavedSlice<ActionType, Slice>

  /// One holder's use of one slice.
  private struct Claim {
    let node: Node
    let key: AnyID?
    let slice: Saved
    let holder: Saved.Holder
  }

  /// Ends a node's claim when its watch is released, which is when it has closed.
  private final class Lease {
    let end: () -> Void

    init(end: @escaping () -> Void) { self.end = end }

    deinit { end() }
  }

  private struct Registry {
    /// The last claim to each key's storage.
    var byKey: [AnyID?: Claim] = [:]
    var byNode: [ObjectIdentifier: Claim] = [:]
    var nextCleanup: Int = 32
    var background: BackgroundObserver?
  }

  private let rules: SavingRules<ActionType, Slice>
  private let key: SliceKey<State>?
  private let storage: @Sendable (State) -> Storage
  private let registry: Locked<Registry> = Locked(Registry())

  init(
    _ rules: SavingRules<ActionType, Slice>, key: SliceKey<State>?,
    storage: @escaping @Sendable (State) -> Storage
  ) {
    (self.rules, self.key, self.storage) = (rules, key, storage)
  }

  func start(_ state: State) -> Box<ActionType> {
    guard let node = Node.acting else { return .zero }
    saveWhenTheAppLeaves(node.tree)
    let lease = Lease { [self] in if let claim = claim(of: node) { end(claim) } }
    let (seen, hasMoved) = (Watched(rules.slice(state)), key?.watch(state))
    let watch = Box<ActionType>.watching { [slice = rules.slice] state in
      let hasChanged = state.open(as: State.self) { seen.update(slice($0)) }
      return hasMoved?(state) == true || hasChanged
    } answer: { [self] state in
      _ = seen.takeEarlier()
      return withExtendedLifetime(lease) { follow(state, at: node) }
    }
    return watch + (claim(of: node).map { $0.slice.start($0.holder) } ?? begin(state, at: node))
  }

  /// The watch sees every change but that of an action which closes the child's node.
  func didReduce(_ state: State, _ action: ActionType, at node: Node) -> Box<ActionType> {
    guard rules.restoring.isAny || node.hasGone || !node.tree.renamed.isEmpty,
      let claim = claim(of: node) ?? claimFollowing(to: node, state)
    else {
      return .zero
    }
    let loaded = claim.slice.didReduce(action, for: claim.holder, state, now: node.tree.now)
    guard node.hasGone || !node.tree.renamed.isEmpty else { return loaded }
    return loaded
      + claim.slice.follow(claim.holder, to: state, isClosing: node.hasGone, now: node.tree.now)
  }

  func flush() async throws(ModelError) {
    var failure: ModelError?
    for slice in slices {
      await LastSaves.wait(for: slice.file.storage.name)
      do { try await slice.flush() } catch { failure = failure ?? error }
    }
    if let failure { throw failure }
  }

  /// In the order in which they were claimed, so that a run can be repeated.
  private var slices: [Saved] {
    var seen: Set<ObjectIdentifier> = []
    return registry.withLock { Array($0.byKey.values) + $0.byNode.values }
      .sorted { $0.node.serial < $1.node.serial }.map(\.slice).filter {
        seen.insert(ObjectIdentifier($0)).inserted
      }
  }

  private func claim(of node: Node) -> Claim? {
    registry.withLock { $0.byNode[ObjectIdentifier(node)] }
  }

  private func follow(_ state: State, at node: Node) -> Box<ActionType> {
    guard let claim = claim(of: node) else { return .zero }
    guard claim.key == key?.read(state) else {
      end(claim)
      return begin(state, at: node, hasMoved: true)
    }
    return claim.slice.follow(claim.holder, to: state, now: node.tree.now)
  }

  private func begin(_ state: State, at node: Node, hasMoved: Bool = false) -> Box<ActionType> {
    let (key, holder) = (key?.read(state), Saved.Holder(rules.slice(state), rules.restoring))
    holder.hasMoved = hasMoved
    let storage = storage(state)
    let (slice, isRefused) = registry.withLock { registry in
      let last = registry.byKey[key]
      let isRefused = last.map { !mayTakeOver(from: $0, at: node) } ?? false
      let slice =
        isRefused ? Saved(rules, storage: .refused) : last?.slice ?? Saved(rules, storage: storage)
      let claim = Claim(node: node, key: key, slice: slice, holder: holder)
      registry.byNode[ObjectIdentifier(node)] = claim
      if !isRefused { registry.byKey[key] = claim }
      slice.status.withLock {
        $0.holders.last?.isClosed = true
        $0.add(holder)
      }
      if registry.byKey.count >= registry.nextCleanup {
        registry.byKey = registry.byKey.filter { !$0.value.slice.status.withLock { $0.isIdle } }
        registry.nextCleanup = 2 * registry.byKey.count + 32
      }
      return (slice, isRefused)
    }
    if isRefused { node.tree.report(Problem(description: Storage.refusal.message), once: true) }
    return slice.start(holder)
  }

  /// A storage passes to the next holder once the last has gone. With no key, that must be in the
  /// same place: a reopened sheet, a screen pushed again, but not another row.
  private func mayTakeOver(from last: Claim, at node: Node) -> Bool {
    func place(_ node: Node) -> [AnyHashable?] {
      node.lineage.flatMap {
        [$0.branch?.slot.path, $0.branch?.slot.kind == .stack ? nil : $0.key] as [AnyHashable?]
      }
    }
    // Another store's node is under another lock.
    let hasGone = last.node.tree === node.tree && last.node.hasGone
    return (hasGone || last.slice.status.withLock { _ in last.holder.isClosed })
      && (key != nil || place(last.node) == place(node))
  }

  /// The claim of a child whose node is new in this action, and that is the same child: one that has
  /// changed its own id, or one that is inside a child that has just closed.
  private func claimFollowing(to node: Node, _ state: State) -> Claim? {
    let key = key?.read(state)
    return registry.withLock { registry in
      guard let last = registry.byKey[key], last.node.tree === node.tree, last.node.hasGone,
        registry.byNode[ObjectIdentifier(last.node)] != nil, last.node.path == node.path
      else { return nil }
      guard !node.hasGone else { return last }
      guard
        node.tree.renamed.contains(where: { renamed in last.node.lineage.contains { $0 === renamed }
        })
      else { return nil }
      let claim = Claim(node: node, key: key, slice: last.slice, holder: last.holder)
      registry.byNode[ObjectIdentifier(last.node)] = nil
      (registry.byKey[key], registry.byNode[ObjectIdentifier(node)]) = (claim, claim)
      return claim
    }
  }

  private func end(_ claim: Claim) {
    registry.withLock { $0.byNode[ObjectIdentifier(claim.node)] = nil }
    claim.slice.status.withLock { _ in claim.holder.isClosed = true }
  }

  /// A test's store does neither, so that all its work stays under the test's control.
  private func saveWhenTheAppLeaves(_ tree: NodeTree) {
    guard tree.jobs?.environment.lock.listener?.isTest != true,
      tree.onRelease[ObjectIdentifier(self)] == nil
    else { return }
    tree.onRelease[ObjectIdentifier(self)] = { [self, id = ObjectIdentifier(tree)] in
      registry.withLock { $0.byNode.values.filter { ObjectIdentifier($0.node.tree) == id } }
        .forEach(end)
      saveNow()
    }
    registry.withLock {
      $0.background = $0.background ?? BackgroundObserver { [weak self] in self?.saveNow() }
    }
  }

  private func saveNow() {
    for slice in slices where slice.status.withLock({ $0.needsSave }) {
      LastSaves.run(for: slice.file.storage.name) { [awake = slice.file.storage.keepAwake?()] in
        defer { withExtendedLifetime(awake) {} }
        do throws(ModelError) { try await slice.flush() } catch { slice.report(error) }
      }
    }
  }
}

extension Storage {
  fileprivate static let refusal: ModelError = ModelError(
    message: "Two children or stores were given one Persistence, and would mix their data, so the "
      + "second neither loads nor saves. Give each its own storage, with Persistence(restoring:key:storage:).",
    code: "shared")

  fileprivate static let refused: Storage = Storage(
    load: { throw refusal }, save: { _ in throw refusal }, setAside: { _ in throw refusal })
}
