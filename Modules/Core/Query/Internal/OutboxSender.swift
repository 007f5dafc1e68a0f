import Core

/// The effects of an ``EditMiddleware`` with a storage.
///
/// An edit is claimed for the user in the commit that begins it, and gets its id. That raises the
/// outbox's revision, which a `Persistence` saves at once. Only when the state has heard so does the
/// edit go out.
struct OutboxSender<ActionType: Action, Edit: QueryEdit>: Sendable {
  private struct Work: StateValue, HidesNoNaN {
    let edits: QueryEdits<Edit>
    let user: String?
  }

  /// What one effect does. When that changes, the effect is cancelled and another starts.
  private struct Step: StateValue, Identifiable {
    enum Task: StateValue {
      case send(Delivery<Edit>, EditQueue<Edit>.Write)
      case wait(failedTries: Int, then: EditAction<Edit>.Event)
    }

    /// The write's number, or nil for the storage.
    let id: Int?
    let task: Task
  }

  let action: @Sendable (EditAction<Edit>) -> ActionType
  let retryAfter: [Duration]
  let retryIf: @Sendable (any Error) -> Bool
  let send: @Sendable (Delivery<Edit>) async throws -> Edit
  private let owner: EffectOwner = EffectOwner()

  /// Edits that have no outbox, as after the state was replaced, are kept away from the storage. Once
  /// they have one, the key changes and they are loaded again. So only `reset()` drops saved edits.
  func persistence(
    of edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>,
    user: @escaping @Sendable (ActionType.StateType) -> String?, in storage: Storage
  ) -> Persistence<ActionType, SavedEdits<Edit>> {
    Persistence(
      restoring: { SavedEdits(edits($0), user: user($0)) },
      key: { edits($0).contents.outbox != nil },
      storage: { $0 ? storage : .memory() }, delay: .zero,
      restored: { embed(.loaded($0.saved?.shelves ?? [])) },
      failed: { embed(.storageFailed($0)) }, saved: { embed(.saved($0.stamp)) })
  }

  func middleware(
    following edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>,
    user: @escaping @Sendable (ActionType.StateType) -> String?
  ) -> AnyMiddleware<ActionType> {
    .following {
      Work(edits: edits($0), user: user($0))
    } answer: { old, new in
      claims(from: old, to: new)
        + owner.effects(from: old.map(steps) ?? [], to: steps(of: new), start: run)
        .outlivingEveryScope()
    } loss: {
      $0.edits.isSaved
        ? nil
        : """
        A child was closed just after it began a \(Edit.self), which now waits in the storage until \
        that child is back. Keep the QueryEdits in state that outlives the screen.
        """
    }
  }

  /// Brings the outbox in line with the state: its user, and the ids of new edits.
  private func claims(from old: Work?, to new: Work) -> Box<ActionType> {
    let (outbox, entries) = (new.edits.contents.outbox, new.edits.contents.queue.entries)
    let serials = entries.changedIDs(since: old?.edits.contents.queue.entries ?? [])
      .filter { entries[id: $0].map { $0.editID == nil } == true }
    var (events, current) = ([EditAction<Edit>.Event](), outbox.map(\.user))
    if let old, old.user != outbox?.user { current = nil }
    if let old = old?.edits.contents, let last = old.outbox?.stamp, let stamp = outbox?.stamp,
      stamp.session != last.session || stamp.revision < last.revision
    {
      events.append(.rewound(from: old.shelves, revision: last.revision))
    }
    func open(for user: String?) {
      guard exchange(&current, with: user) != .some(user) else { return }
      events.append(.opened(user: user, session: outbox?.session ?? RandomID()))
    }
    if !serials.isEmpty {
      // If one action edits and signs out, or in, only one user can be meant.
      let author = old?.user ?? new.user
      let isKnown = author != nil && (new.user == nil || new.user == author)
      open(for: author)
      events.append(
        .claimed(serials, ids: isKnown ? serials.map { _ in RandomID() } : nil, user: author))
    }
    open(for: new.user)
    return events.reduce(.zero) { $0 + .send(embed($1)) }
  }

  private func steps(of work: Work) -> EntityTable<Step> {
    let contents = work.edits.contents
    guard let outbox = contents.outbox, let user = work.user, outbox.user == user else { return [] }
    var steps = EntityTable<Step>()
    if outbox.storageError != nil {
      steps.upsert(
        Step(id: nil, task: .wait(failedTries: outbox.storageTries + 1, then: .storageIsDue)))
    }
    for var write in contents.activeWrites {
      guard let entry = contents.queue.entries[id: write.serial], let id = entry.editID,
        outbox.hasSaved(max(entry.revision, write.revision))
      else { continue }
      write.isHurried = false
      let task: Step.Task =
        write.isWaiting
        ? .wait(failedTries: write.failedTries, then: .retryIsDue(write: write.id))
        : .send(Delivery(id: id.uuid, edit: write.edit, user: user), write)
      steps.upsert(Step(id: write.id, task: task))
    }
    return steps
  }

  private func run(_ step: Step) -> Box<ActionType> {
    switch step.task {
    case .wait(let failedTries, let event):
      Box.throwTask { dispatcher in
        try await dispatcher.sleep(for: retryAfter.prefix(failedTries).last ?? .seconds(60))
        if dispatcher.state != nil { dispatcher(embed(event)) }
      }
      .inBackground()
    case .send(let delivery, let write):
      .throwTask { dispatcher in
        // The user may have signed out before this task began.
        guard !dispatcher.isCancelled else { return }
        dispatcher(embed(.answered(write.reply(made: try await send(delivery)))))
      } catchError: { dispatcher, error in
        dispatcher(
          embed(
            retryIf(error)
              ? .postponed(write: write.id, ModelError(error))
              : .answered(write.reply(refusal: error))))
      }
    }
  }

  private func embed(_ event: EditAction<Edit>.Event) -> ActionType {
    action(EditAction(event: event))
  }
}
