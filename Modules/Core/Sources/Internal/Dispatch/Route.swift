/// The middlewares that can answer one action: those of the slot that it is for, and those that no
/// slot lifted, in their order. The store finds it once for each action.
@usableFromInline
final class Route<ActionType: Action> {
  @usableFromInline let before: AnyMiddleware<ActionType>.Hook?
  @usableFromInline let after: AnyMiddleware<ActionType>.Hook?
  /// Emptied once none of the middlewares can have an `intercept`.
  @usableFromInline @exclusivity(unchecked) var interceptors: [DefaultHooks]

  @usableFromInline
  init(_ middleware: AnyMiddleware<ActionType>) {
    (before, after, interceptors) = (middleware.before, middleware.after, middleware.defaults)
  }

  @inlinable var mayIntercept: Bool {
    if !interceptors.isEmpty, !interceptors.mayUse(.intercept) { interceptors = [] }
    return !interceptors.isEmpty
  }
}

/// A store's routes. It is used only under the store's lock.
@usableFromInline
final class Routes<ActionType: Action> {
  @usableFromInline
  struct Entry {
    @usableFromInline let slot: ObjectIdentifier
    @usableFromInline let takes: @Sendable (ActionType) -> Bool
  }

  @usableFromInline let middleware: AnyMiddleware<ActionType>
  /// The route of an action that is for several slots.
  @usableFromInline let all: Route<ActionType>
  /// With fewer than two slots there is nothing to choose, and it is empty.
  @usableFromInline let slots: [Entry]
  /// The route of each slot, and then that of an action for none. Each is made when it is first needed.
  @usableFromInline @exclusivity(unchecked) var known: [Route<ActionType>?]

  init(_ middleware: AnyMiddleware<ActionType>) {
    (self.middleware, all) = (middleware, Route(middleware))
    var seen: Set<ObjectIdentifier> = []
    let entries = middleware.parts.compactMap { $0.slot }
      .map { Entry(slot: ObjectIdentifier($0), takes: $0.takes) }
      .filter { seen.insert($0.slot).inserted }
    (slots, known) = (
      entries.count > 1 ? entries : [], Array(repeating: nil, count: entries.count + 1)
    )
  }

  @inlinable @inline(__always)
  func route(of action: ActionType) -> Route<ActionType> {
    if slots.isEmpty { return all }
    var taker = slots.count
    for index in slots.indices where slots[index].takes(action) {
      if exchange(&taker, with: index) != slots.count { return all }
    }
    return known[taker] ?? makeRoute(at: taker)
  }

  @inlinable @inline(never)
  func makeRoute(at index: Int) -> Route<ActionType> {
    let slot = index < slots.count ? slots[index].slot : nil
    let parts = middleware.parts.filter {
      [nil, slot].contains($0.slot.map { ObjectIdentifier($0) })
    }
    let route = Route(.inOrder(parts))
    known[index] = route
    return route
  }
}
