import Core
import Testing

/// Doubles a value's inline size.
private struct Twice<Half: StateValue & Blank>: StateValue, Blank {
  var left = Half()
  var right = Half()
}
private protocol Blank { init() }
private struct Bytes64: StateValue, Blank {
  var (a, b, c, d, e, f, g, h) = (0, 0, 0, 0, 0, 0, 0, 0)
}
private typealias Times32<Part: StateValue & Blank> = Twice<Twice<Twice<Twice<Twice<Part>>>>>

/// The main actor's stack cannot be made smaller, so its use is measured.
private enum Stack {
  static let addresses = TaskLocal<Record<Int>?>(wrappedValue: nil)

  static func note() -> Bool {
    var local = 0
    addresses.get()?.append(withUnsafeMutablePointer(to: &local) { Int(bitPattern: $0) })
    return true
  }
}

private protocol Level: Action where StateType: Blank {
  static var start: Self { get }
  static var middleware: AnyMiddleware<Self> { get }
  @MainActor static func leaf(of viewStore: ViewStore<Self>) -> ViewStore<Leaf>?
}

private enum Leaf: Level {
  struct StateType: StateValue, Blank {
    var count = 0
    var fields = Times32<Times32<Bytes64>>()
    var probe: Bool { Stack.note() }
  }

  case start, add

  func reduce(_ state: inout StateType) { if Stack.note() { state.count += 1 } }

  static var middleware: AnyMiddleware<Leaf> {
    AnyMiddleware { _, action in action == .start ? Box { if $0.state != nil { $0(.add) } } : .zero
    }
  }

  static func leaf(of viewStore: ViewStore<Leaf>) -> ViewStore<Leaf>? { viewStore }
}

private enum Parent<Child: Level>: Level, ParentAction {
  struct StateType: StateValue, Blank {
    var child: Child.StateType?
    init() { child = Child.StateType() }
  }

  case child(Child)

  struct Children: ChildGroup {
    let child = Scope(optionalState: \.child, embed: Parent.child)
  }

  func update(_ state: inout StateType) {}

  static var start: Self { .child(.start) }
  static var middleware: AnyMiddleware<Self> { children.child.lift(Child.middleware) }

  static func leaf(of viewStore: ViewStore<Self>) -> ViewStore<Leaf>? {
    viewStore.scope(ifPresent: \.child).flatMap(Child.leaf)
  }
}

private typealias Five<Child: Level> = Parent<Parent<Parent<Parent<Parent<Child>>>>>
private typealias Root = Five<Five<Leaf>>

struct LargeStateTests {
  @MainActor @Test func aLargeStateTenScopesDeepFitsAMebibyteOfStack() async {
    #expect(MemoryLayout<Root.StateType>.size >= 64 << 10)
    let executor = ManualExecutor()
    let store = Store<Root>(initState: .init(), middlewares: [Root.middleware], executor: executor)
    let leaf = Root.leaf(of: ViewStore(store))
    await onThread(stackSize: 1 << 20) {
      store.dispatch(action: .start)
      executor.runQueuedJobs()
    }
    await store.settled()
    #expect(leaf?.count == 2)

    let addresses = Record<Int>()
    Stack.addresses.withValue(addresses) {
      #expect(Stack.note() && leaf?.probe == true)
      leaf?.dispatch(.add)
    }
    #expect(leaf?.count == 3)
    #expect(addresses.all[0] - addresses.all.reduce(.max, min) < 900 << 10)
  }
}
