import Core

extension ViewStore {
  /// One entry of a cache, as in `viewStore[\.posts, key: 7]`. It observes that entry alone.
  public subscript<Key, Value>(cache: KeyPath<State, QueryCache<Key, Value>>, key key: Key)
    -> QueryResult<Value>
  {
    part(key, of: cache) { $0[key] }
  }

  /// The same, with the unanswered edits over it.
  public subscript<Key, Value, Edit>(
    cache: KeyPath<State, QueryCache<Key, Value>>, key key: Key,
    with edits: KeyPath<State, QueryEdits<Edit>>
  ) -> QueryResult<Value> where Edit.Key == Key, Edit.StateType == Value {
    part(key, of: cache, with: edits) { $0[key, with: $1] }
  }

  /// The same, for edits that may add and delete.
  public subscript<Key, Value, Edit: RowEdit>(
    cache: KeyPath<State, QueryCache<Key, Value>>, key key: Key,
    with edits: KeyPath<State, QueryEdits<Edit>>
  ) -> QueryResult<Value> where Edit.Key == Key, Edit.Row == Value {
    part(key, of: cache, with: edits) { $0[key, with: $1] }
  }

  private func part<Key, Value, Edit>(
    _ key: Key, of cache: KeyPath<State, QueryCache<Key, Value>>,
    with edits: KeyPath<State, QueryEdits<Edit>>,
    _ read: @escaping (QueryCache<Key, Value>, QueryEdits<Edit>) -> QueryResult<Value>
  ) -> QueryResult<Value> {
    let select = { (state: State) in read(state[keyPath: cache], state[keyPath: edits]) }
    guard [cache, edits].allSatisfy({ MemoryLayout<State>.offset(of: $0) != nil }) else {
      return select(state)
    }
    return part([cache, edits, key] as [AnyHashable], of: \.self, select)
  }
}
