import Synchronization

/// One middleware of `AnyMiddleware(lifting:)`, on its way to each place of its action type.
@usableFromInline
struct Placement: Sendable {
  private let actionType: any Action.Type
  /// An `AnyMiddleware` of that type.
  private let middleware: any Sendable
  private let defaults: [DefaultHooks]

  /// The middleware in each of its places, or one that reports that it has none.
  @usableFromInline
  static func expand<Root>(_ middleware: any Middleware) -> [AnyMiddleware<Root>] {
    let placement = Placement(middleware)
    let placed = placement.middlewares(for: Root.self)
    guard placed.isEmpty else { return placed }
    var report = AnyMiddleware<Root>(before: nil)
    report.defaults = [.onlyDidStart]
    report.start = { _, _ in .problem(.noPlace(for: placement.actionType, in: Root.self)) }
    return [report]
  }

  private init<Base: Middleware>(_ base: Base) {
    let erased = base.asAnyMiddleware
    (actionType, middleware, defaults) = (Base.ActionType.self, erased, erased.defaults)
  }

  private func middlewares<ActionType>(for type: ActionType.Type) -> [AnyMiddleware<ActionType>] {
    let lifted = ActionType.declaredSlots.compactMap { slot in
      let inner = middlewares(inChild: slot.actionType)
      return inner.isEmpty ? nil : slot.lift(all: inner)
    }
    return [middleware as? AnyMiddleware<ActionType>].compactMap(\.self) + lifted
  }

  /// A feature that contains itself has no last level, so each is expanded when it is first reached.
  private func middlewares<Child: Action>(inChild type: Child.Type) -> [any Sendable] {
    let inside = Child.typesInside
    guard type == actionType || inside.contains(ObjectIdentifier(actionType)) else { return [] }
    guard inside.contains(ObjectIdentifier(type)) else { return middlewares(for: type) }
    let level = LazyLevel { .inOrder(middlewares(for: type)) }
    var lazy = AnyMiddleware<Child>(before: { level.middleware.before?(&$0, $1, $2) ?? .zero })
    lazy.after = { level.middleware.after?(&$0, $1, $2) ?? .zero }
    lazy.start = { level.middleware.start?(&$0, $1) ?? .zero }
    lazy.interceptor = { level.middleware.interceptor?(&$0, &$1) ?? .passed }
    lazy.defaults = defaults
    return [lazy]
  }
}

private final class LazyLevel<ActionType: Action>: Sendable {
  private final class Made: Sendable {
    let middleware: AnyMiddleware<ActionType>

    init(_ middleware: AnyMiddleware<ActionType>) { self.middleware = middleware }
  }

  private let make: @Sendable () -> AnyMiddleware<ActionType>
  private let made: AtomicLazyReference<Made> = AtomicLazyReference()

  init(_ make: @escaping @Sendable () -> AnyMiddleware<ActionType>) { self.make = make }

  var middleware: AnyMiddleware<ActionType> {
    (made.load() ?? made.storeIfNil(Made(make()))).middleware
  }
}

private let typesInsideByAction: PerType<Set<ObjectIdentifier>> = PerType()

extension Action {
  /// The action types of its declared children, at any depth.
  fileprivate static var typesInside: Set<ObjectIdentifier> {
    typesInsideByAction.value(for: Self.self) {
      var (found, next) = (Set<ObjectIdentifier>(), childTypes)
      while let type = next.popLast() {
        if found.insert(ObjectIdentifier(type)).inserted { next += type.childTypes }
      }
      return found
    }
  }

  private static var childTypes: [any Action.Type] { declaredSlots.map(\.actionType) }
}
