import Synchronization

/// The hooks that a type of middleware leaves to the protocol's defaults.
///
/// Swift has no way to ask that, so each default says so when it runs. Nothing is inferred from a
/// call: a hook counts as implemented until its own default has run for that very type. The store
/// uses this to report a middleware with no hook, and to spare the work that a default would waste,
/// such as copying a child for its `didReduce`.
@usableFromInline
final class DefaultHooks: Sendable {
  @usableFromInline
  enum Hook: UInt8 {
    case didStart, intercept, run, didReduce

    @inlinable var bit: UInt8 { 1 << rawValue }
  }

  private static let byType: PerType<DefaultHooks> = PerType()

  /// Those of `onChange`, which has no type of its own.
  @usableFromInline static let onlyDidStart: DefaultHooks = DefaultHooks([
    .intercept, .run, .didReduce,
  ])
  /// Those of `following`, and of `Persistence`.
  static let didStartAndDidReduce: DefaultHooks = DefaultHooks([.intercept, .run])

  @usableFromInline let bits: Atomic<UInt8> = Atomic(0)

  private init(_ known: [Hook]) { known.forEach(insert) }

  @usableFromInline
  static func of(_ type: Any.Type) -> DefaultHooks { byType.value(for: type) { DefaultHooks([]) } }

  @inlinable var areAll: Bool { bits.load(ordering: .relaxed) == 0b1111 }

  @inlinable
  func contains(_ hook: Hook) -> Bool { bits.load(ordering: .relaxed) & hook.bit != 0 }

  func insert(_ hook: Hook) { bits.bitwiseOr(hook.bit, ordering: .relaxed) }
}

extension [DefaultHooks] {
  /// Whether any of these middlewares may implement the hook.
  @inlinable
  func mayUse(_ hook: DefaultHooks.Hook) -> Bool { contains { !$0.contains(hook) } }

  @usableFromInline
  func union(_ others: Self) -> Self { self + others.filter { new in !contains { $0 === new } } }
}
