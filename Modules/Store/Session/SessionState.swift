import Core

/// The state of the session feature.
public struct SessionState: StateValue, Codable {}
