/// A store's middlewares, sorted by the scope that lifted them.
///
/// In a modular app most middlewares belong to a child, and an action is for one child. So the router
/// asks each scope once whether the action is its own, and gives only the middlewares that could
/// answer. It is used only under the store's lock.
@usableFromInline
final class MiddlewareRouter<ActionType: Action> {
  @usableFromInline typealias Part = AnyMiddleware<ActionType>

  /// Some of the middlewares as one, in their order.
  @usableFromInline
  final class Hooks {
    @usableFromInline let before: Part.Hook?
    @usableFromInline let after: Part.Hook?
    /// Nil once it is known that none of them intercepts.
    @usableFromInline @exclusivity(unchecked) var interceptor: Part.Interceptor?

    @usableFromInline
    init(_ middleware: Part?) {
      (before, after) = (middleware?.before, middleware?.after)
      interceptor = middleware?.interceptor
    }
  }

  /// One scope, in a linked list of them, with the middlewares that see its actions.
  @usableFromInline
  final class Branch {
    @usableFromInline let scope: ObjectIdentifier?
    @usableFromInline let takes: @Sendable (ActionType) -> Bool
    @usableFromInline let next: Branch?
    /// Made when it is first needed.
    @usableFromInline @exclusivity(unchecked) var hooks: Hooks?

    init(scope: ObjectIdentifier?, next: Branch?, takes: @escaping @Sendable (ActionType) -> Bool) {
      (self.scope, self.next, self.takes) = (scope, next, takes)
    }
  }

  @usableFromInline let parts: [Part]
  @usableFromInline let all: Hooks
  /// The first of the scopes. With fewer than two there is nothing to gain, and it is nil.
  @usableFromInline let scopes: Branch?
  @usableFromInline let unscoped: Branch = Branch(scope: nil, next: nil) { _ in false }

  init(_ middleware: Part?) {
    (parts, all) = (middleware?.parts ?? [], Hooks(middleware))
    var (seen, first) = (Set<ObjectIdentifier>(), Branch?.none)
    for origin in parts.compactMap(\.origin) where seen.insert(origin.scope).inserted {
      first = Branch(scope: origin.scope, next: first, takes: origin.takes)
    }
    scopes = seen.count > 1 ? first : nil
  }

  @inlinable @inline(__always)
  func hooks(for action: ActionType) -> Hooks {
    if scopes == nil { return all }
    var (next, taker) = (scopes, Branch?.none)
    while let branch = next {
      if branch.takes(action), exchange(&taker, with: branch) != nil { return all }
      next = branch.next
    }
    let branch = taker ?? unscoped
    return branch.hooks ?? makeHooks(for: branch)
  }

  @inlinable @inline(never)
  func makeHooks(for branch: Branch) -> Hooks {
    let own = parts.indices.filter { [nil, branch.scope].contains(parts[$0].origin?.scope) }
    let hooks = Hooks(.inOrder(own.map { parts[$0] }[...]))
    hooks.interceptor = { [parts] state, action in
      var verdict = Interception.neverIntercepts
      for index in own {
        verdict = max(verdict, parts[index].interceptor?(&state, &action) ?? verdict)
        guard verdict >= .replaced else { continue }
        // Another action may be for any scope, so all the later middlewares see it.
        for part in parts[(index + 1)...] where verdict != .dropped {
          verdict = max(verdict, part.interceptor?(&state, &action) ?? verdict)
        }
        break
      }
      return verdict
    }
    branch.hooks = hooks
    return hooks
  }
}
