// How a child's middleware sees its parent's actions. It is inlinable for the dispatch path's sake.

extension AnyMiddleware {
  /// This middleware as a parent's.
  @inlinable @inline(__always)
  func lifted<Parent>(
    start: AnyMiddleware<Parent>.Start?, route: some Route<Parent, ActionType>
  ) -> AnyMiddleware<Parent> {
    var lifted = AnyMiddleware<Parent>(before: nil)
    (lifted.start, lifted.startUses) = (start, startUses)
    // It also serves as this lift's name among the kept children.
    let use = HookUse()

    if let interceptor {
      lifted.interceptor = { state, action in
        if use.isDefault { return .neverIntercepts }
        guard case (let link, var inner)? = route(action) else { return .passed }
        let verdict = link.access.with(&state) { child, _ in interceptor(&child, &inner) }
        if verdict == .replaced { action = link.embed(inner) }
        if verdict == .neverIntercepts { use.learn(isDefault: true) }
        return verdict ?? .passed
      }
    }
    if let before {
      lifted.before = { state, action in
        guard let (link, action) = route(action) else { return .zero }
        return link.access.with(&state) { child, stamp in
          let box = before(&child, action)
          if box.needsDidReduce, link.access.isOptional {
            KeptChild(child, stamp: stamp).keep(for: use)
          }
          var lifted = box.storage == nil ? .zero : link.bind(box, to: &child, stamp: stamp)
          lifted.needsDidReduce = box.needsDidReduce
          return lifted
        } ?? .forAbsentChild(ActionType.StateType.self)
      }
    }
    if let after {
      lifted.after = { state, action in
        guard let (link, action) = route(action) else { return .zero }
        let box: Box<Parent>?? = link.access.with(&state) { child, stamp in
          if link.access.isOptional, link.wasReplaced(by: &child, stamp, action, keptFor: use) {
            return nil
          }
          let box = after(&child, action)
          return box.storage == nil ? .zero : link.bind(box, to: &child, stamp: stamp)
        }
        return (box ?? nil) ?? link.finishClosedChild(with: after, action, keptFor: use)
      }
    }
    return lifted
  }
}

extension Box {
  /// No effect. A test store hears why.
  @inlinable
  static func forAbsentChild(_ state: Any.Type) -> Box {
    noteAbsentChild(state)
    return .zero
  }
}
