/// Turns the boxes of a commit into sends and jobs. It is used only under the store's lock.
@usableFromInline
struct EffectRunner<ActionType: Action> {
  @usableFromInline typealias State = ActionType.StateType

  /// What the groups and scopes around an effect add up to.
  private struct Context {
    var scopes: [ScopeID] = []
    var ties: [Tie<State>] = []
    var terms: Terms = Terms()
  }

  private struct TiedJob {
    let job: Job
    var ties: [Tie<State>]
  }

  // The dispatch loop reads these three, so that a commit with no effects calls nothing here.
  @usableFromInline var hasSends: Bool = false
  @usableFromInline var hasTies: Bool = false
  @usableFromInline var hasAwaiters: Bool = false

  let jobs: JobTable
  weak var store: Store<ActionType>?
  var chain: SendChain<ActionType> = SendChain()
  private var tied: [TiedJob] = []
  /// The latches that wait for the jobs of this commit.
  private var awaiters: [Latch] = []

  init(jobs: JobTable) { self.jobs = jobs }

  /// Makes this commit's jobs the descendants of another.
  mutating func continueWork(of job: Job) {
    awaiters = job.awaitedBy
    jobs.dispatching = job
    hasAwaiters = true
  }

  @usableFromInline
  mutating func endCommit() -> Latch? {
    defer { (awaiters, hasAwaiters, jobs.dispatching) = ([], false, nil) }
    return awaiters.first
  }

  @usableFromInline
  mutating func admit(_ effects: [Effect<ActionType>], state: inout State) {
    admit(effects, in: Context(), state: &state)
  }

  @usableFromInline
  mutating func nextSend(state: inout State) -> ActionType? {
    do {
      while var link = try chain.next() {
        if link.ties.standing(in: &state).mayDeliver { return link.action }
      }
    } catch {
      report(error)
    }
    hasSends = false
    return nil
  }

  /// Cancels the jobs whose child the last reducer removed or replaced.
  @usableFromInline
  mutating func cancelOrphans(state: inout State) {
    for index in tied.indices where !tied[index].job.hasEnded {
      let standing = tied[index].ties.standing(in: &state)
      jobs.update(tied[index].job, standing: standing)
    }
    tied.removeAll { $0.job.hasEnded }
    hasTies = !tied.isEmpty
  }

  private mutating func admit(
    _ effects: [Effect<ActionType>], in outer: Context, state: inout State
  ) {
    var postponed: [SendChain<ActionType>.Link] = []
    for effect in effects {
      var context = outer
      switch effect {
      case .send(let action, let origin):
        let link = SendChain.Link(action: action, origin: origin, ties: context.ties)
        if context.terms.isPostponed { postponed.append(link) } else { chain.append(link) }
        hasSends = true
      case .task(let origin, let isStream, let body):
        start(origin, isStream: isStream, in: context, state: &state, body)
      case .cancel(let id):
        let key = EffectKey(scopes: context.scopes, id: id)
        jobs[key].forEach(jobs.cancel)
        jobs.throttles.reset(key)
      case .dismiss(let origin):
        report(.nothingToDismiss(at: origin))
      case .group(let policy, let id, let members):
        let key = EffectKey(scopes: context.scopes, id: id)
        let joined = jobs.apply(policy, key: key, terms: context.terms) { terms in
          context.terms = terms
          admit(members, in: context, state: &state)
        }
        for job in joined { awaitFinish(of: job) }
        if !joined.isEmpty { StoreLock.releaseWhenUnlocked(members) }
      case .scoped(let scope, let tie, let members):
        context.scopes.append(scope)
        if let tie { context.ties.append(tie.placed(at: context.scopes.count)) }
        admit(members, in: context, state: &state)
      case .outliving(let members):
        context.ties.loosenInnermost()
        admit(members, in: context, state: &state)
      }
    }
    // Sends that have to wait share one job, which keeps them in order.
    guard !postponed.isEmpty else { return }
    start(postponed[0].origin, isStream: false, in: outer, state: &state) {
      [postponed] dispatcher in
      for send in postponed { dispatcher(send.action) }
    }
  }

  private mutating func start(
    _ origin: Origin, isStream: Bool, in context: Context, state: inout State,
    _ body: @escaping Effect<ActionType>.Body
  ) {
    var ties = context.ties
    let standing = ties.standing(in: &state)
    guard standing != .removed else { return StoreLock.releaseWhenUnlocked(body) }
    let job = jobs.add(origin: origin, isStream: isStream, terms: context.terms)
    jobs.update(job, standing: standing)
    awaitFinish(of: job)
    if !ties.isEmpty {
      tied.append(TiedJob(job: job, ties: ties))
      hasTies = true
    }
    let send: @Sendable (ActionType) -> Bool = { [weak store] in
      store?.dispatch($0, from: job) ?? false
    }
    let read: @Sendable () -> Cell<State>? = { [weak store] in store.map { Cell($0.state) } }
    StoreLock.whenUnlocked { [jobs] in
      job.start(in: jobs) { try await body(Dispatcher(lease: $0, send: send, read: read)) }
    }
  }

  private mutating func awaitFinish(of job: Job) {
    let isNew = !exchange(&hasAwaiters, with: true)
    if isNew { awaiters = [Latch(lock: jobs.environment.lock)] }
    // A new latch is in no list yet, so many joins of one job do not each search its list.
    for latch in awaiters where isNew || !job.awaitedBy.contains(where: { $0 === latch }) {
      latch.enter()
      job.awaitedBy.append(latch)
    }
  }

  private func report(_ problem: Problem) {
    StoreLock.whenUnlocked { [report = jobs.environment.report] in report(problem) }
  }
}
