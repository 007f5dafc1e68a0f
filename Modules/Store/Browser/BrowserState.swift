import Core

/// The state of the browser feature.
public struct BrowserState: StateValue, Codable {}
