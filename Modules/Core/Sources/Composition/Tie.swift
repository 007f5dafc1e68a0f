/// Binds an effect to the child that made it.
@usableFromInline
struct Tie<State>: Sendable {
  let child: AnyID
  /// The identity of whichever child now stands in that child's place.
  let occupant: @Sendable (inout State) -> AnyID?
  /// Set by `outlivingScope()`.
  fileprivate var isLoose: Bool = false
  fileprivate var hasChildGone: Bool = false

  init(child: AnyID, occupant: @escaping @Sendable (inout State) -> AnyID?) {
    self.child = child
    self.occupant = occupant
  }
}

/// What an effect's ties allow it.
enum Standing {
  case live
  /// It has outlived its child, and its actions would reach a stranger.
  case muted
  case removed
}

extension Array {
  mutating func standing<State>(in state: inout State) -> Standing where Element == Tie<State> {
    guard !isEmpty else { return .live }
    var standing = Standing.live
    for index in indices {
      let occupant = self[index].occupant(&state)
      guard self[index].hasChildGone || occupant != self[index].child else { continue }
      guard self[index].isLoose else { return .removed }
      self[index].hasChildGone = true
      if occupant != nil { standing = .muted }
    }
    return standing
  }

  mutating func loosenInnermost<State>() where Element == Tie<State> {
    if let index = lastIndex(where: { !$0.isLoose }) { self[index].isLoose = true }
  }
}
