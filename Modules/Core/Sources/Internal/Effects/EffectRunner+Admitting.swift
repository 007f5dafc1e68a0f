extension EffectRunner {
  /// Walks a box. Sends join the chain, async bodies become jobs, and each group or scope adds to
  /// the conditions of the effects inside it.
  mutating func admit(
    _ effects: [Effect<ActionType>], on conditions: StartConditions
  ) {
    var postponed: [SendChain<ActionType>.Link] = []
    admit(effects, on: conditions, postponing: &postponed)
    // Sends that have to wait share one job, which keeps them in order.
    guard !postponed.isEmpty else { return }
    start(postponed[0].origin, isStream: false, on: conditions) { [postponed] dispatcher in
      for send in postponed { dispatcher(send.action) }
    }
  }

  private mutating func admit(
    _ effects: [Effect<ActionType>], on outer: StartConditions,
    postponing postponed: inout [SendChain<ActionType>.Link]
  ) {
    for effect in effects {
      switch effect {
      case .send(_, let origin) where outer.isAfterClosing && outer.owner.isCancelled:
        report(.startedAfterClosing(at: origin))
      case .send(let action, let origin):
        let link = SendChain.Link(
          action: action, origin: origin, cause: jobs.cause, owner: outer.owner)
        if outer.isPostponed { postponed.append(link) } else { chain.append(link) }
        hasSends = true
      case .task(let origin, let isStream, let body):
        start(origin, isStream: isStream, on: outer, body)
      case .cancel(let id):
        jobs.cancel(outer.owner.node.jobsByID[id], by: .cancel(id))
        outer.owner.node.throttles.reset(id)
      case .retire(let id):
        if let job = jobs.dispatching { jobs.remove(job, from: id, in: outer.owner.node) }
        jobs.cancel(outer.owner.node.jobsByID[id], by: .cancel(id))
      case .awaiting(let id):
        for job in outer.owner.node.jobsByID[id]?.oldestFirst ?? [] where !outer.isBackground {
          awaitFinish(of: job)
        }
      case .dismiss(let origin):
        report(.nothingToDismiss(at: origin, reachedRoot: true))
      case .problem(let problem):
        report(problem)
      case .group(.bundle, let members):
        admit(members, on: outer, postponing: &postponed)
      case .group(let grouping, let members):
        admit(members, as: grouping, on: outer)
      case .scoped(let node, let members):
        var conditions = outer
        conditions.owner.node = node
        admit(members, on: conditions)
      case .watch(let watch):
        add(watch, on: outer)
      case .connect(let take):
        take(connection(on: outer))
      case .withNow(let make):
        let members = make(jobs.environment.now()).effects
        admit(members, on: outer, postponing: &postponed)
      }
    }
  }

  private mutating func admit(
    _ members: [Effect<ActionType>], as grouping: GroupKind, on outer: StartConditions
  ) {
    var conditions = outer
    switch grouping {
    case .policy(let policy, let id):
      let joined = jobs.apply(policy, id: id, to: outer) {
        if $0.standsByFor.isEmpty { admit(members, on: $0) } else { standBy(members, on: $0) }
      }
      for job in joined where !outer.isBackground && !job.conditions.isBackground {
        awaitFinish(of: job)
      }
      if !joined.isEmpty { StoreLock.releaseWhenUnlocked(members) }
      return
    case .outliving: if !conditions.owner.outliveNearest() { conditions.outlivesRoot = true }
    case .detached:
      conditions.owner.outliveAll()
      conditions.outlivesRoot = true
    case .background: conditions.isBackground = true
    case .afterClosing: conditions.isAfterClosing = true
    case .bundle: break
    }
    admit(members, on: conditions)
  }

  /// Puts one job in the place of a shared group that may yet have to run. Only if that job's turn
  /// comes is the group admitted, so until then it cancels nothing and sends nothing.
  private mutating func standBy(_ members: [Effect<ActionType>], on conditions: StartConditions) {
    start(conditions.standsByFor[0].origin, isStream: false, on: conditions) { [weak store] in
      store?.admit(members, inPlaceOf: $0.lifetime.job)
    }
  }

  /// Adds a watch. The effects that it returns later get the ids and scopes around it, but not
  /// their delays or places in queues.
  private func add(_ watch: StateWatch<ActionType>, on outer: StartConditions) {
    guard !outer.owner.node.hasGone else { return }
    let conditions = StartConditions(
      owner: outer.owner, ids: outer.ids, isBackground: outer.isBackground)
    outer.owner.node.addWatch(if: watch.isDue) { [answers] state in
      guard let box = watch.answer(state) else { return false }
      guard let effects = box.storage else { return true }
      conditions.owner.node.lineage.forEach(conditions.owner.node.tree.hold)
      answers.boxes.append((effects, conditions))
      conditions.owner.node.tree.hasAnswers = true
      return true
    }
  }
}
