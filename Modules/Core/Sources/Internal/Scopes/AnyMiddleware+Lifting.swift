// How a child's middleware sees its parent's actions. It is inlinable so that the app's compiler
// can specialize it, which keeps dispatching quick.

extension AnyMiddleware {
  /// Makes a parent's middleware of this one. Each hook finds the child that an action is for,
  /// calls the child's hook, and ties the effects to that child.
  @inlinable @inline(__always)
  func lifted<Parent>(
    start: AnyMiddleware<Parent>.Start?, route: some ActionRoute<Parent, ActionType>
  ) -> AnyMiddleware<Parent> {
    var lifted = AnyMiddleware<Parent>(before: nil)
    (lifted.start, lifted.startDetectors) = (start, startDetectors)
    // This also identifies the lifted middleware, so that its `didReduce` finds the `KeptChild`
    // that its `run` made.
    let detector = HookDetector()

    if let interceptor {
      lifted.interceptor = { state, action in
        if detector.isDefault { return .neverIntercepts }
        guard case (let definition, var inner)? = route(action) else { return .passed }
        let verdict = definition.access.with(&state) { child, _ in interceptor(&child, &inner) }
        if verdict == .replaced { action = definition.embed(inner) }
        if verdict == .neverIntercepts { detector.learn(isDefault: true) }
        return verdict ?? .passed
      }
    }
    if let before {
      lifted.before = { state, action in
        guard let (definition, action) = route(action) else { return .zero }
        return definition.access.with(&state) { child, stamp in
          let box = before(&child, action)
          if box.needsDidReduce, !definition.isPermanent {
            KeptChild(child, stamp: stamp).keep(for: detector)
          }
          var lifted = box.storage == nil ? .zero : definition.bind(box, to: &child, stamp: stamp)
          lifted.needsDidReduce = box.needsDidReduce
          return lifted
        } ?? .forAbsentChild(ActionType.StateType.self)
      }
    }
    if let after {
      lifted.after = { state, action in
        guard let (definition, action) = route(action) else { return .zero }
        let box: Box<Parent>?? = definition.access.with(&state) { child, stamp in
          if !definition.isPermanent,
            definition.wasReplaced(by: &child, stamp, action, keptFor: detector)
          {
            return nil
          }
          let box = after(&child, action)
          return box.storage == nil ? .zero : definition.bind(box, to: &child, stamp: stamp)
        }
        return (box ?? nil)
          ?? definition.didReduceForClosedChild(with: after, action, keptFor: detector)
      }
    }
    return lifted
  }
}

extension Box {
  /// No effect, because the action is for a child that is not there. A test store is told so.
  @inlinable
  static func forAbsentChild(_ state: Any.Type) -> Box {
    noteAbsentChild(state)
    return .zero
  }
}
