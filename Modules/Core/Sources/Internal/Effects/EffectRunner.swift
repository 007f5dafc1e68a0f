/// Turns the boxes of a commit into sends and jobs. It is used only under the store's lock.
@usableFromInline
struct EffectRunner<ActionType: Action> {
  @usableFromInline typealias State = ActionType.StateType

  /// What the watches answered during one pass.
  final class Answers {
    var boxes: [(effects: [Effect<ActionType>], conditions: StartConditions)] = []
  }

  // The dispatch loop reads these three, so that a commit with no effects calls nothing here.
  @usableFromInline var hasSends: Bool = false
  @usableFromInline var needsPass: Bool = false
  @usableFromInline var hasAwaiters: Bool = false

  let jobs: JobTable
  let root: Node
  let answers: Answers = Answers()
  weak var store: Store<ActionType>? {
    didSet {
      line = Dispatcher.Line(
        send: { [weak store] in store?.dispatch($0, from: $1) },
        read: { [weak store] in store?.state(for: $0) })
    }
  }
  private var line: Dispatcher<ActionType>.Line = Dispatcher.Line(
    send: { _, _ in }, read: { _ in nil })
  var chain: SendChain<ActionType> = SendChain()
  /// For a listener: where the action that is about to be reduced comes from.
  var sender: Sender?
  /// The dispatches that wait for the jobs of this commit.
  private var awaiters: [DispatchProgress] = []

  init(jobs: JobTable, root: Node) { (self.jobs, self.root) = (jobs, root) }

  /// Notes that a job is dispatching. Whoever waits for that job also waits for the jobs that this
  /// commit starts.
  mutating func beginCommit(for job: Job) {
    (awaiters, hasAwaiters) = (job.awaitedBy, true)
    jobs.willDispatch(job)
  }

  /// Returns what `Dispatched.finish()` waits for, if the commit started or joined any job.
  @usableFromInline
  mutating func endCommit() -> DispatchProgress.Handle? {
    defer { (awaiters, hasAwaiters, jobs.dispatching) = ([], false, nil) }
    return jobs.dispatching == nil ? awaiters.first.map(DispatchProgress.Handle.init) : nil
  }

  /// Called after each reducer. It cancels the jobs of the children that were removed, and then
  /// starts the effects of the middlewares and of the watches.
  @usableFromInline
  mutating func finishAction(with effects: [Effect<ActionType>]?, state: inout State) {
    ErasedState.with(&state) { state in
      let hasAnswers = root.needsPass && root.pass(state)
      if let effects { admit(effects, on: StartConditions(owner: Owner(node: root))) }
      if hasAnswers { admitAnswers() }
      root.tree.endAction(state: state)
    }
    needsPass = root.needsPass
  }

  @inline(never)
  private mutating func admitAnswers() {
    for (effects, conditions) in exchange(&answers.boxes, with: []) {
      admit(effects, on: conditions)
    }
  }

  /// The next `.send` to reduce. Those of a child that has gone are skipped.
  @usableFromInline
  mutating func nextSend(state: inout State) -> ActionType? {
    do {
      while let link = try chain.next() {
        defer { link.owner.release() }
        let from = Sender.send(link.origin, cause: link.cause)
        if link.owner.mayDeliver(to: &state) {
          if jobs.environment.lock.listener != nil { sender = from }
          return link.action
        }
        store?.listener?.hear(.ignored(from), of: link.action, state: state)
      }
    } catch {
      report(error)
    }
    hasSends = false
    return nil
  }

  mutating func start(
    _ origin: SourceLine, isStream: Bool, on conditions: StartConditions,
    _ body: @escaping Effect<ActionType>.Body
  ) {
    guard !conditions.owner.isCancelled else {
      if conditions.isAfterClosing { report(.startedAfterClosing(at: origin)) }
      jobs.emit(.neverStarted(origin, child: ChildName(conditions.owner.node)))
      return StoreLock.releaseWhenUnlocked(body)
    }
    let job = jobs.add(origin: origin, isStream: isStream, conditions: conditions)
    if !conditions.isBackground { awaitFinish(of: job) }
    StoreLock.whenUnlocked { [jobs, line] in
      job.start(in: jobs) { try await body(Dispatcher(lifetime: $0, line: line)) }
    }
  }

  /// A dispatcher whose job is in no table, so that nothing waits for it or cancels it.
  func connection(on conditions: StartConditions) -> Dispatcher<ActionType> {
    let job = Job(
      origin: SourceLine(file: #fileID, line: #line), isStream: true, serial: 0, cause: 0,
      conditions: StartConditions(owner: conditions.owner), environment: jobs.environment)
    return Dispatcher(lifetime: JobLifetime(job: job, jobs: nil), line: line)
  }

  mutating func awaitFinish(of job: Job) {
    let isNew = !exchange(&hasAwaiters, with: true)
    if isNew { awaiters = [DispatchProgress(lock: jobs.environment.lock)] }
    // A new dispatch is in no job's list yet. Skipping the search keeps many joins of one job
    // quick.
    let counted = Set(isNew ? [] : job.awaitedBy.map(ObjectIdentifier.init))
    for completion in awaiters where !counted.contains(ObjectIdentifier(completion)) {
      job.count(toward: completion)
    }
  }

  func report(_ problem: Problem) { root.tree.report(problem) }
}
