import Core
import CoreTesting
import Testing

private struct Desk: StateValue {
  var account = 1
  var inbox = 0
  var starts = 0
}

private enum InboxAction: Action, Equatable {
  case started, requested, arrived

  func reduce(_ count: inout Int) { if self == .arrived { count += 1 } }
}

private enum DeskAction: ParentAction, Equatable {
  case inbox(InboxAction)
  case signedIn(Int)

  struct Children: ChildGroup {
    let inbox = Scope(state: \.inbox, id: \.account, embed: DeskAction.inbox)
  }

  func update(_ state: inout Desk) {
    if case .signedIn(let account) = self { state.account = account }
    if self == .inbox(.started) { state.starts += 1 }
  }
}

private struct InboxMiddleware: Middleware {
  let gate: Gate

  func didStart(state: Int) -> Box<InboxAction> { .send(.started) }

  func run(state: Int, action: InboxAction) -> Box<InboxAction> {
    guard action == .requested else { return .zero }
    return Box { dispatcher in
      try? await gate.wait("mail")
      dispatcher(.arrived)
    }
  }
}

struct ParentsIDTests {
  @Test(arguments: [(1, 1, 1), (2, 0, 2)])
  func onlyANewIDEndsTheEffectsAndStartsTheChildAgain(account: Int, mail: Int, starts: Int) {
    let gate = Gate()
    let store = TestStore<DeskAction>(
      initState: Desk(), middlewares: [AnyMiddleware(lifting: [InboxMiddleware(gate: gate)])],
      mode: .relaxed)
    store.send(.inbox(.requested))
    store.send(.signedIn(account))
    if !gate.waiting.isEmpty { gate.release("mail") }
    #expect(store.state.inbox == mail && store.state.starts == starts)
  }

  @Test(arguments: [1, 2]) func theChildsOwnIDReplacesItTooAndOnlyOnce(account: Int) {
    struct Note: StateValue, Identifiable { var id = 1 }
    struct Shelf: StateValue { var account = 1, note = Note() }
    enum Act: Action {
      case note(Mutation<Note>)
      case replaced(Shelf)

      func reduce(_ shelf: inout Shelf) { if case .replaced(let new) = self { shelf = new } }
    }
    struct Counting: Middleware {
      let starts = Locked(0)

      func didStart(state: Note) -> Box<Mutation<Note>> {
        starts.withLock { $0 += 1 }
        return .zero
      }
    }
    let scope = Scope<Act, Mutation<Note>>(state: \.note, id: \.account, embed: Act.note)
    let counting = Counting()
    let store = Store(initState: Shelf(), middlewares: [scope.lift(counting)])
    store.dispatch(.replaced(Shelf(account: account, note: Note(id: 2))))
    #expect(counting.starts.withLock { $0 } == 2)
  }

  @MainActor @Test func aViewOfTheChildServesItsReplacement() {
    let store = Store<DeskAction>(initState: Desk(), middlewares: [])
    let inbox = ViewStore(store).scope(\.inbox)
    store.dispatch(.signedIn(2))
    inbox.dispatch(.arrived)
    #expect(inbox.state == 1)
  }
}
