/// Binds an effect to the child that made it.
@usableFromInline
struct Tie<State>: Sendable {
  let child: AnyID
  /// The identity of whichever child now stands in that child's place.
  let occupant: @Sendable (inout State) -> AnyID?
  /// Set by `outlivingScope()`.
  fileprivate var isLoose: Bool = false
  fileprivate var hasChildGone: Bool = false
  /// How many scopes deep the child is.
  fileprivate var depth: Int = 0

  init(child: AnyID, occupant: @escaping @Sendable (inout State) -> AnyID?) {
    self.child = child
    self.occupant = occupant
  }

  func placed(at depth: Int) -> Tie {
    var tie = self
    tie.depth = depth
    return tie
  }
}

/// What an effect's ties allow it.
enum Standing: Equatable {
  case live
  /// It has outlived the child at a depth. If a stranger stands there now, it must not dispatch.
  case orphaned(depth: Int, isMuted: Bool)
  case removed

  var mayDeliver: Bool {
    if case .orphaned(_, let isMuted) = self { !isMuted } else { self == .live }
  }
}

extension Array {
  mutating func standing<State>(in state: inout State) -> Standing where Element == Tie<State> {
    guard !isEmpty else { return .live }
    var standing = Standing.live
    // Inside out, so that the outermost child that has gone decides.
    for index in indices.reversed() {
      let occupant = self[index].occupant(&state)
      guard self[index].hasChildGone || occupant != self[index].child else { continue }
      guard self[index].isLoose else { return .removed }
      self[index].hasChildGone = true
      standing = .orphaned(
        depth: self[index].depth, isMuted: occupant != nil || !standing.mayDeliver)
    }
    return standing
  }

  mutating func loosenInnermost<State>() where Element == Tie<State> {
    if let index = lastIndex(where: { !$0.isLoose }) { self[index].isLoose = true }
  }
}
