import Synchronization

/// The middlewares of `AnyMiddleware(lifting:)`, on their way to each place of their types.
@usableFromInline
struct MiddlewarePool: Sendable {
  private struct Member {
    let actionType: any Action.Type
    /// An `AnyMiddleware` of that type.
    let middleware: any Sendable
    let defaults: [DefaultHooks]

    init<Wrapped: Middleware>(_ wrapped: Wrapped) {
      let erased = wrapped.asAnyMiddleware
      (actionType, middleware, defaults) = (Wrapped.ActionType.self, erased, erased.defaults)
    }
  }

  private var members: [Member]

  /// The root's middlewares, after one that reports each member that has no place.
  @usableFromInline
  static func expand<Root>(_ middlewares: [any Middleware]) -> [AnyMiddleware<Root>] {
    let pool = MiddlewarePool(members: middlewares.map { Member($0) })
    let types = Root.typesInside.union([ObjectIdentifier(Root.self)])
    let strays = pool.members.map(\.actionType).filter { !types.contains(ObjectIdentifier($0)) }
    guard !strays.isEmpty else { return pool.middlewares(for: Root.self) }
    var report = AnyMiddleware<Root>(before: nil)
    report.defaults = [.onlyDidStart]
    report.start = { _, _ in
      strays.reduce(.zero) { $0 + .problem(.noPlace(for: $1, in: Root.self)) }
    }
    return [report] + pool.middlewares(for: Root.self)
  }

  /// One type's own middlewares and its children's, lifted, in the pool's order.
  private func middlewares<ActionType>(for type: ActionType.Type) -> [AnyMiddleware<ActionType>] {
    let slots = ActionType.declaredSlots
    var (list, waiting) = ([AnyMiddleware<ActionType>](), [Member]())
    func liftWaiting() {
      let pool = MiddlewarePool(members: exchange(&waiting, with: []))
      for slot in slots {
        let inner = pool.middlewares(inChild: slot.actionType)
        if !inner.isEmpty { list.append(slot.lift(all: inner)) }
      }
    }
    for member in members {
      if let own = member.middleware as? AnyMiddleware<ActionType> {
        liftWaiting()
        list.append(own)
      }
      waiting.append(member)
    }
    liftWaiting()
    return list
  }

  /// A feature that contains itself has no last level, so each is expanded when it is first reached.
  private func middlewares<Child: Action>(inChild type: Child.Type) -> [any Sendable] {
    let (inside, own) = (Child.typesInside, ObjectIdentifier(Child.self))
    let pool = MiddlewarePool(
      members: members.filter {
        $0.actionType == type || inside.contains(ObjectIdentifier($0.actionType))
      })
    if pool.members.isEmpty { return [] }
    guard inside.contains(own) else { return pool.middlewares(for: type) }
    let level = LazyLevel { .inOrder(pool.middlewares(for: type)) }
    var lazy = AnyMiddleware<Child>(before: { level.middleware.before?(&$0, $1, $2) ?? .zero })
    lazy.after = { level.middleware.after?(&$0, $1, $2) ?? .zero }
    lazy.start = { level.middleware.start?(&$0, $1) ?? .zero }
    lazy.interceptor = { level.middleware.interceptor?(&$0, &$1) ?? .passed }
    lazy.defaults = pool.members.reduce([]) { $0.union($1.defaults) }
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
