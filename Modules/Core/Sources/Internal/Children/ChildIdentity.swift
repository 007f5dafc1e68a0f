/// Recognizes one child by its id, if its state is `Identifiable`.
/// It is Sendable because that conformance is a Sendable state's.
struct ChildIdentity: @unchecked Sendable {
  private let type: any Identifiable.Type

  init?(_ state: Any.Type) {
    guard let type = state as? any Identifiable.Type else { return nil }
    self.type = type
  }

  func test(for state: ErasedState) -> IDTest { type.test(for: state) }
}

/// Says whether a state has the id of an earlier one.
@usableFromInline
struct IDTest {
  let passes: (ErasedState) -> Bool

  func matches<State>(_ state: inout State) -> Bool { ErasedState.with(&state, passes) }
}

extension Identifiable {
  fileprivate static func test(for state: ErasedState) -> IDTest {
    let id = state.open(as: Self.self) { $0.id }
    return IDTest { $0.open(as: Self.self) { $0.id == id } }
  }
}
