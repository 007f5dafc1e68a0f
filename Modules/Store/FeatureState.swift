/// The state of one feature. A recording made before the feature existed has none, and still opens:
/// the feature then starts from its first state.
protocol FeatureState: Decodable {
  init()
}

extension KeyedDecodingContainer {
  /// The decoder that the compiler writes for `MainState` picks this overload.
  func decode<State: FeatureState>(_ type: State.Type, forKey key: Key) throws -> State {
    try decodeIfPresent(type, forKey: key) ?? State()
  }
}
