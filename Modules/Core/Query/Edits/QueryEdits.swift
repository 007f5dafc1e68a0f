import Core

/// The edits that the server has not answered yet, and those that have failed. An ``EditMiddleware``
/// sends them.
///
/// They lie over any number of caches, and are applied only when a value is read, with
/// `cache[key, with: edits]`. So a failure takes back only its own, and a refetch hides none.
public struct QueryEdits<Edit: QueryEdit>: StateValue {
  private var box: CopyOnWrite<EditContents<Edit>> = CopyOnWrite(EditContents())

  var contents: EditContents<Edit> {
    @inline(__always) get { box.value }
    _modify { yield &box.value }
  }

  /// How many edits can wait, and how many failures are kept.
  public static var limit: Int { 10_000 }

  /// Starts with no edits.
  public init() {}

  /// Whether every edit has been answered.
  public var isEmpty: Bool { contents.queue.entries.isEmpty }

  /// How many edits have not been answered.
  public var count: Int { contents.queue.entries.count }

  /// The unanswered edits, oldest first.
  public var pending: [Edit] { contents.queue.entries.map(\.edit) }

  /// The edits that were taken back and have not been dismissed, oldest first.
  public var failures: EntityTable<EditFailure<Edit>> { contents.failures }

  /// Why an edit last failed, until another begins or the failures are dismissed.
  public var error: ModelError? { contents.error }

  /// Whether every unanswered edit is in the middleware's storage, and would survive a kill.
  public var isSaved: Bool {
    contents.queue.entries.last.map { contents.outbox?.hasSaved($0.revision) == true } ?? true
  }

  /// Why edits are waiting for another try, as when the device is offline or its disk is full.
  public var holdup: ModelError? {
    contents.outbox?.storageError ?? contents.queue.writes.lazy.compactMap(\.error).first
  }

  /// The edits whose last try has failed. Each holds up the later ones of its key.
  public var heldUp: [Edit] { contents.queue.writes.filter { $0.error != nil }.map(\.edit) }

  /// The unanswered edits of a key, oldest first.
  public func pending(for key: Edit.Key) -> [Edit] {
    contents.queue.entries(of: currentKey(key)).map(\.edit)
  }

  /// The id that the server gave in place of a temporary one. Any other key is returned as it is.
  public func currentKey(_ key: Edit.Key) -> Edit.Key { contents.aliases[id: key]?.key ?? key }

  /// Shows an edit at once, and has it sent. If `limit` others are waiting, it becomes a failure.
  public mutating func begin(_ edit: Edit, limit: Int = limit) {
    contents.begin(edit, limit: limit)
  }

  /// Ends an edit, and returns it as the server made it, if it did. Apply that to each cache in the
  /// same reducer, and the screen does not change.
  public mutating func receive(_ reply: EditReply<Edit>) -> Edit? { contents.receive(reply) }

  /// The same, for the actions of a middleware with a storage. Most of them return nil.
  public mutating func receive(_ action: EditAction<Edit>) -> Edit? {
    contents.receive(action.event)
  }

  /// Ends an edit that you have sent yourself, with no ``EditMiddleware``. `made` is the edit as the server made it, such
  /// as an add with the server's id. An edit that still waits for an earlier one is left alone.
  public mutating func accept(_ edit: Edit, as made: Edit? = nil) {
    guard let write = contents.queue.write(of: edit) else { return }
    _ = contents.receive(write.reply(made: made ?? edit))
  }

  /// The same for one that has failed, which is taken back.
  public mutating func refuse(_ edit: Edit, with error: ModelError) {
    guard let write = contents.queue.write(of: edit) else { return }
    _ = contents.receive(write.reply(refusal: error))
  }

  /// Tries again at once whatever waits for another try, as when the network is back.
  public mutating func retry() { contents.retry() }

  /// Takes back the unanswered edits of a key. Each becomes a failure.
  public mutating func giveUp(on key: Edit.Key) { contents.giveUp(on: currentKey(key)) }

  /// Forgets one failure.
  public mutating func dismiss(_ id: EditFailure<Edit>.ID) { contents.dismiss([id]) }

  /// Forgets every failure.
  public mutating func dismissFailures() { contents.dismiss(Array(failures.ids)) }

  /// Drops this user's edits and failures, also from the storage. Those that have not been sent
  /// never are.
  public mutating func reset() { contents.reset() }
}

extension QueryEdits: CustomReflectable, HidesNoNaN {
  /// Shows the queue and the failures.
  public var customMirror: Mirror { box.mirror(as: self) }
}
