import Core

// The state says what work there should be, and the effects follow it. No action is looked at, so it
// makes no difference whose reducer changed the cache, or how.
extension QueryMiddleware {
  struct Work: StateValue, HidesNoNaN {
    var cache: QueryCache<Key, Value> = QueryCache()
    var wanted: [Key] = []
  }

  private enum Timer: EffectID { case expiry, polling }

  func effects(from old: Work, to new: Work) -> Box<ActionType> {
    let (before, cache) = (old.cache.contents, new.cache.contents)
    var box = owner.effects(from: before.requests, to: cache.requests) { run($0, in: cache) }
    if let keepFor, cache.unwanted.oldest != before.unwanted.oldest {
      let timer = cache.unwanted.oldest.map { expiry(unwantedSince: $0, keepFor: keepFor) }
      box += (timer ?? .zero).cancellable(id: owner.id(Timer.expiry))
    }
    if let pollEvery, new.wanted.isEmpty != old.wanted.isEmpty {
      let polling = new.wanted.isEmpty ? .zero : Box.every(pollEvery) { $0(embed(.pollWasDue)) }
      box += polling.cancellable(id: owner.id(Timer.polling))
    }
    guard cache.needsUpdate(wanted: new.wanted) else { return box }
    // `finish()` also waits for a request that an earlier action started.
    for key in new.wanted where !cache.wantedSet.contains(key) && cache.requests.ids.contains(key) {
      box += .awaiting(id: owner.id(key))
    }
    return box
      + .withNow { [keys = new.wanted] in
        .send(embed(.update(wanted: keys, now: $0, staleAfter: staleAfter, keepBytes: keepBytes)))
      }
  }

  private func run(
    _ request: CacheContents<Key, Value>.Request, in cache: CacheContents<Key, Value>
  )
    -> Box<ActionType>
  {
    let entry = cache.entries[id: request.id]
    let earlier =
      switch request.part {
      case .start: Value?.none
      case .rest: entry?.refetched
      case .nextPage: entry?.value
      }
    return .throwTask { dispatcher in
      let value = try await dispatcher.retrying(after: retryAfter, if: retryIf) {
        guard !dispatcher.isCancelled else { throw CancellationError() }
        return try await load(request.id, earlier)
      }
      dispatcher(
        embed(.received(request.id, request: request.number, value: value, now: dispatcher.now)))
    } catchError: { dispatcher, error in
      dispatcher(embed(.failed(request.id, request: request.number, error: ModelError(error))))
    }
  }

  /// One timer serves the whole cache. It is set for the entry that has been unwanted longest.
  private func expiry(unwantedSince time: Duration, keepFor: Duration) -> Box<ActionType> {
    Box.throwTask { dispatcher in
      try await dispatcher.sleep(for: max(keepFor - max(dispatcher.now - time, .zero), .zero))
      dispatcher(embed(.expired(unwantedSince: max(time, dispatcher.now - keepFor))))
    }
    .inBackground()
  }

  private func embed(_ event: QueryAction<Key, Value>.Event) -> ActionType {
    action(QueryAction(event: event))
  }
}
