/// The state of a feature, or of a part of one. A recording made before it existed has none, and
/// still opens: it then starts from its first value.
protocol FeatureState: Decodable {
  init()
}

extension KeyedDecodingContainer {
  /// The decoder that the compiler writes for a state picks this overload.
  func decode<State: FeatureState>(_ type: State.Type, forKey key: Key) throws -> State {
    try decodeIfPresent(type, forKey: key) ?? State()
  }
}
