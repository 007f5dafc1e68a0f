// A lifted `didStart`. It starts the children that are in the first state, and returns a
// `StateWatch` that starts each child that appears later.

extension ScopeDefinition {
  /// The `didStart` of a middleware that is lifted to this one child.
  @usableFromInline
  func starting(_ middleware: AnyMiddleware<Child>) -> AnyMiddleware<Parent>.Start? {
    guard let start = middleware.start else { return nil }
    return { [self] state in
      var started: StatusCheck?
      guard !isPermanent else { return startChild(in: &state, with: start, unless: &started) }
      return .watching(&state, for: middleware) { [self] in
        startChild(in: &$0, with: start, unless: &started)
      }
    }
  }

  /// Starts the child in this place, unless it is the one that was `started` before.
  func startChild(
    in state: inout Parent.StateType, with start: AnyMiddleware<Child>.Start,
    unless started: inout StatusCheck?
  ) -> Box<Parent> {
    if started?(&state) == .present { return .zero }
    started = nil
    return access.with(&state) { child, stamp in
      started = statusCheck(for: &child, stamp: stamp)
      return bind(start(&child), to: &child, stamp: stamp)
    } ?? .zero
  }
}

extension KeyedScopeDefinition {
  /// The `didStart` of a middleware that is lifted to each of these children.
  @usableFromInline
  func starting(_ middleware: AnyMiddleware<Child>) -> AnyMiddleware<Parent>.Start? {
    guard let start = middleware.start else { return nil }
    guard let followKeys else {
      return { [self] _ in middleware.usesStart ? .problem(.keysUnknown(in: name)) : .zero }
    }
    return { [self] state in
      var started: [Key: ScopeDefinition<Parent, Child>.StatusCheck] = [:]
      let changedKeys = followKeys()
      return .watching(&state, for: middleware) { [self] state in
        changedKeys(&state).reduce(into: .zero) { box, key in
          box += child(key).startChild(in: &state, with: start, unless: &started[key])
        }
      }
    }
  }

  /// Adds a report to `run`, for a scope that cannot list its keys and so can never call
  /// `didStart`.
  ///
  /// Only a call shows whether the middleware has a `didStart`. So it is called once, on the child
  /// of the first action, and its effects are thrown away.
  @usableFromInline
  func reportingMissedStart(
    of middleware: AnyMiddleware<Child>, in before: AnyMiddleware<Parent>.Hook?
  ) -> AnyMiddleware<Parent>.Hook? {
    guard followKeys == nil, let start = middleware.start, let before else { return before }
    return { [self] state, action in
      var box = before(&state, action)
      guard let (key, _) = extract(action), !middleware.usesStart, !middleware.neverStarts
      else { return box }
      _ = child(key).access.with(&state) { child, _ in start(&child) }
      if middleware.usesStart { box += .problem(.keysUnknown(in: name)) }
      return box
    }
  }
}

extension Box {
  /// Calls `check` now and after each action, until the middleware turns out to have no `didStart`.
  fileprivate static func watching<Child>(
    _ state: inout ActionType.StateType, for middleware: AnyMiddleware<Child>,
    _ check: @escaping (inout ActionType.StateType) -> Box
  ) -> Box {
    if middleware.neverStarts { return .zero }
    let uses = middleware.startDetectors
    let watch = StateWatch { uses.allSatisfy(\.isDefault) ? nil : check(&$0) }
    return check(&state) + Box(effects: [.watch(watch)])
  }
}
