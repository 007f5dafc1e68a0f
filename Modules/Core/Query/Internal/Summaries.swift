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
    case .update(let keys, _, _): Summary.wanted(keys)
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
  package var summary: Any { (pending: writes.ids.flatMap(pending), error: error) }
}
