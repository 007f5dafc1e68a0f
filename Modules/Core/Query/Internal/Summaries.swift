import Core

// What logs and the explorer's reports show, in place of request numbers, times and queues.

extension QueryAction: Summarized {
  private enum Summary {
    case wanted([Key])
    case received(Key, Value)
    case failed(Key, ModelError)
    case pollWasDue
    case expired
  }

  package var summary: Any {
    switch event {
    case .update(let keys, _, _, _): Summary.wanted(keys)
    case .received(let key, _, let value, _): Summary.received(key, value)
    case .failed(let key, _, let error): Summary.failed(key, error)
    case .pollWasDue: Summary.pollWasDue
    case .expired: Summary.expired
    }
  }
}

extension QueryCache: Summarized {
  package var summary: Any { Dictionary(uniqueKeysWithValues: keys.map { ($0, self[$0]) }) }
}

extension QueryEdits: Summarized {
  package var summary: Any {
    (pending: pending, failures: failures.map { (edit: $0.edit, error: $0.error) }, holdup: holdup)
  }
}

extension EditAction: Summarized {
  private enum Summary {
    case user(String?)
    case queued, saved, retryIsDue
    case loaded([Edit])
    case accepted(Edit)
    case refused(Edit, ModelError)
    case postponed(ModelError)
    case storageFailed(ModelError)
  }

  package var summary: Any {
    switch event {
    case .opened(let user, _): Summary.user(user)
    case .claimed: Summary.queued
    case .loaded(let shelves), .rewound(let shelves, _):
      Summary.loaded(shelves.flatMap(\.pending).compactMap(\.edit))
    case .saved: Summary.saved
    case .storageFailed(let error): Summary.storageFailed(error)
    case .storageIsDue, .retryIsDue: Summary.retryIsDue
    case .postponed(_, let error): Summary.postponed(error)
    case .answered(let reply):
      reply.error.map { Summary.refused(reply.edit, $0) } ?? .accepted(reply.made ?? reply.edit)
    }
  }
}
