/// Recognizes one child by its id, if its state is `Identifiable`.
/// It is Sendable because that conformance is a Sendable state's.
struct ChildIdentity<State>: @unchecked Sendable {
  private let type: any Identifiable.Type

  init?() {
    guard let type = State.self as? any Identifiable.Type else { return nil }
    self.type = type
  }

  /// Returns a function that says whether a state has the same id as this one.
  func matching(_ state: inout State) -> @Sendable (inout State) -> Bool {
    let id = ErasedState.with(&state) { type.knownID(of: $0) }
    return { ErasedState.with(&$0, id.isID) }
  }
}

/// It is Sendable because it holds only the id of a Sendable state.
private struct KnownID: @unchecked Sendable {
  let isID: (_ of: ErasedState) -> Bool
}

extension Identifiable {
  fileprivate static func knownID(of state: ErasedState) -> KnownID {
    let id = state.open(as: Self.self) { $0.id }
    return KnownID { $0.open(as: Self.self) { $0.id == id } }
  }
}
