import Core
import CoreTesting

/// The action of one level of a generated app.
protocol GeneratedLevel: Action where StateType: Identifiable<Int> {
  static func make(id: Int, _ random: inout GeneratorWithCount) -> StateType
  static func leaves(in state: StateType) -> [LeafAddress<Self>]
  /// Makes an action that opens, closes or replaces something at or below this level.
  static func changes(_ state: StateType, _ random: inout GeneratorWithCount) -> [Self]
}

struct GeneratorWithCount {
  var random: SeededGenerator
  private var count = 0

  init(seed: UInt64) { random = SeededGenerator(seed: seed) }

  mutating func below(_ limit: Int) -> Int { Int.random(in: 0..<limit, using: &random) }

  mutating func unique() -> Int {
    count += 1
    return count + 100
  }
}

/// A leaf, and the ways to it from one level.
struct LeafAddress<Level: Action> {
  let leaf: GeneratedLeaf
  /// Whether every step on the way is a sheet.
  var isInSheets = true
  let embed: (LeafAction) -> Level
  /// The same action, in which the outermost sheet on the way also closes.
  var embedClosing: ((LeafAction) -> Level)?
  /// The number chooses among the scopes where a child has several.
  let view: @MainActor (ViewStore<Level>, Int) -> ViewStore<LeafAction>?
}

extension LeafAction: GeneratedLevel {
  static func make(id: Int, _ random: inout GeneratorWithCount) -> GeneratedLeaf {
    GeneratedLeaf(id: id, birth: random.unique())
  }
  static func leaves(in state: GeneratedLeaf) -> [LeafAddress<Self>] {
    [LeafAddress(leaf: state, embed: { $0 }, view: { view, _ in view })]
  }
  static func changes(_ state: GeneratedLeaf, _ random: inout GeneratorWithCount) -> [Self] { [] }
}

private let secondScopes = Locked<[any Sendable]>([])

/// A parent with a child of every kind, and now and then one of its own type.
enum GeneratedParent<Child: GeneratedLevel>: GeneratedLevel, ParentAction {
  struct StateType: StateValue, Identifiable {
    let id: Int
    var sheet: Child.StateType?
    var popover: Popover?
    var rows: EntityTable<Child.StateType> = []
    var byKey: [Int: Child.StateType] = [:]
    var stack = ScreenStack<Child.StateType>()
    var nested: EntityTable<StateType> = []
  }

  enum Popover: StateValue {
    case adding(Child.StateType)
    case editing(Child.StateType)
  }

  case sheet(Child, closes: Bool)
  /// An action for the sheet that goes through a second scope of the same property.
  case sheetAgain(Child)
  case adding(Child)
  case editing(Child)
  case row(Int, Child)
  case keyed(Int, Child)
  case screen(ScreenID, Child)
  indirect case nested(Int, GeneratedParent)
  case edit(@Sendable (inout StateType) -> Void)

  struct Children: ChildGroup {
    let sheet = Scope<GeneratedParent, Child>(
      optionalState: \.sheet, embed: { .sheet($0, closes: false) },
      extract: { if case .sheet(let action, _) = $0 { action } else { nil } })
    let adding = Scope(
      optionalState: \.popover, case: Popover.adding, embed: GeneratedParent.adding)
    let editing = Scope(
      optionalState: \.popover, case: Popover.editing, embed: GeneratedParent.editing)
    let rows = KeyedScope(table: \.rows, embed: GeneratedParent.row)
    let byKey = KeyedScope(dictionary: \.byKey, embed: GeneratedParent.keyed)
    let screens = KeyedScope(stack: \.stack, embed: GeneratedParent.screen)
    let nested = KeyedScope(table: \.nested, embed: GeneratedParent.nested)
  }

  func update(_ state: inout StateType) {
    switch self {
    case .sheet(_, closes: true): state.sheet = nil
    case .sheetAgain(let action): action.reduce(ifPresent: &state.sheet)
    case .edit(let edit): edit(&state)
    default: break
    }
  }

  /// It is not declared, so the store first hears of it when a view asks.
  static var sheetAgain: Scope<Self, Child> {
    secondScopes.withLock { scopes in
      let known = scopes.lazy.compactMap { $0 as? Scope<Self, Child> }.first
      let scope = known ?? Scope(optionalState: \.sheet, embed: Self.sheetAgain)
      if known == nil { scopes.append(scope) }
      return scope
    }
  }

  static func make(id: Int, _ random: inout GeneratorWithCount) -> StateType {
    StateType(
      id: id, sheet: Child.make(id: 0, &random), rows: [Child.make(id: 0, &random)],
      byKey: [0: Child.make(id: 0, &random)], stack: ScreenStack([Child.make(id: 0, &random)]))
  }

  private struct Placed<Kind: GeneratedLevel> {
    let state: Kind.StateType
    let scopes: [Scope<GeneratedParent, Kind>]
    let embed: (Kind) -> GeneratedParent
    var isSheet = false

    var leaves: [LeafAddress<GeneratedParent>] {
      Kind.leaves(in: state).map { inner in
        LeafAddress(
          leaf: inner.leaf, isInSheets: inner.isInSheets && isSheet,
          embed: { embed(inner.embed($0)) },
          embedClosing: isSheet
            ? { (inner.embed($0) as? Child).map { .sheet($0, closes: true) } ?? .edit { _ in } }
            : inner.embedClosing.map { closing in { embed(closing($0)) } },
          view: { [scopes, view = inner.view] parent, choice in
            parent.scope(ifPresent: scopes[choice % scopes.count]).flatMap { view($0, choice / 2) }
          })
      }
    }

    func changes(_ random: inout GeneratorWithCount) -> [GeneratedParent] {
      Kind.changes(state, &random).map(embed)
    }
  }

  private static func children(of state: StateType) -> [Placed<Child>] {
    var all: [Placed<Child>] = []
    if let sheet = state.sheet {
      let scopes = [children.sheet, sheetAgain]
      all.append(
        Placed(state: sheet, scopes: scopes, embed: { .sheet($0, closes: false) }, isSheet: true))
    }
    switch state.popover {
    case .adding(let child):
      all.append(Placed(state: child, scopes: [children.adding], embed: adding))
    case .editing(let child):
      all.append(Placed(state: child, scopes: [children.editing], embed: editing))
    case nil: break
    }
    all += state.rows.map { row in
      Placed(state: row, scopes: [children.rows[row.id]]) { .row(row.id, $0) }
    }
    all += state.stack.map { entry in
      Placed(state: entry.screen, scopes: [children.screens[entry.id]]) { .screen(entry.id, $0) }
    }
    return all
      + state.byKey.sorted { $0.key < $1.key }.map { key, child in
        Placed(state: child, scopes: [children.byKey[key]]) { .keyed(key, $0) }
      }
  }

  private static func nested(in state: StateType) -> [Placed<Self>] {
    state.nested.map { row in
      Placed(state: row, scopes: [children.nested[row.id]]) { .nested(row.id, $0) }
    }
  }

  static func leaves(in state: StateType) -> [LeafAddress<Self>] {
    children(of: state).flatMap(\.leaves) + nested(in: state).flatMap(\.leaves)
  }

  /// A child that takes another's place in one action has a new id or push, since the store could
  /// not tell them apart otherwise. One that comes in a second action reuses the id.
  static func changes(_ state: StateType, _ random: inout GeneratorWithCount) -> [Self] {
    if random.below(4) == 0, let child = nested(in: state).first { return child.changes(&random) }
    if random.below(3) > 0, let child = children(of: state).randomElement(using: &random.random),
      case let inner = child.changes(&random), !inner.isEmpty
    {
      return inner
    }
    let id = random.below(2)
    let (new, other) = (Child.make(id: id, &random), Child.make(id: random.unique(), &random))
    let parent = StateType(id: id, sheet: new)
    let choices: [[@Sendable (inout StateType) -> Void]] = [
      [{ $0.sheet = nil }], [{ $0.sheet = nil }, { $0.sheet = new }], [{ $0.sheet = other }],
      [{ $0.rows[id: id] = nil }], [{ $0.rows[id: id] = nil }, { $0.rows.upsert(new) }],
      [{ $0.rows.rearrange { $0.reverse() } }],
      [{ $0.byKey[id] = nil }], [{ $0.byKey[id] = nil }, { $0.byKey[id] = new }],
      [{ $0.stack.pop() }], [{ $0.stack.push(new) }], [{ $0.stack = ScreenStack([new]) }],
      [{ $0.stack.replaceAll(with: [new]) }],
      [{ $0.popover = nil }, { $0.popover = .adding(new) }], [{ $0.popover = .editing(other) }],
      [{ $0.nested[id: id] = nil }], [{ $0.nested[id: id] = nil }, { $0.nested.upsert(parent) }],
    ]
    return choices[random.below(choices.count)].map(Self.edit)
  }
}
