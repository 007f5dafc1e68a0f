import Core

/// The state of the undo feature.
public struct UndoState: StateValue, Codable {}
