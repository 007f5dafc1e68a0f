import Core
import CoreQuery
import CoreTesting
import Foundation

struct Refused: Error {}

struct Todo: StateValue, Identifiable, Codable {
  let id: Int
  var title: String
  var parent: Int?
  /// The temporary id under which it was added.
  var draftID: Int?
}

struct TodoEdit: RowEdit, Codable {
  enum Change: StateValue, Codable {
    case add(String)
    case rename(String)
    case move(under: Int)
    case delete
  }

  var key: Int
  var change: Change

  init(_ key: Int, _ change: Change) { (self.key, self.change) = (key, change) }

  func reduce(_ todo: inout Todo?) {
    switch change {
    case .add(let title): todo = todo ?? Todo(id: key, title: title)
    case .rename(let title): todo?.title = title
    case .move(let parent): todo?.parent = parent
    case .delete: todo = nil
    }
  }

  func place(in list: String) -> RowPlace? { ["all": .last, "newest": .first][list] }
  func hasAdded(_ todo: Todo) -> Bool { todo.draftID == key }

  var otherKeys: [Int] { if case .move(let parent) = change { [parent] } else { [] } }

  func replacing(_ temporary: Int, with id: Int) -> Self {
    Self(key == temporary ? id : key, change == .move(under: temporary) ? .move(under: id) : change)
  }
}

struct Todos: StateValue {
  var user: String? = "ann"
  var lists = QueryCache<String, Pages<Todo, Int>>()
  var edits = QueryEdits<TodoEdit>()

  var rows: [Todo] { Array(lists["all", with: edits].value?.rows ?? []) }
  var titles: [String] { rows.map(\.title) }
}

enum TodosAction: Action {
  case edited(TodoEdit)
  case edits(EditAction<TodoEdit>)
  case lists(QueryAction<String, Pages<Todo, Int>>)
  case signedIn(String?)
  case signedOutDroppingEdits, wiped, refreshed, networkCameBack, failuresDismissed
  case gaveUp(Int)
  case change(@Sendable (inout Todos) -> Void)

  static func edit(_ key: Int, _ change: TodoEdit.Change) -> Self { .edited(TodoEdit(key, change)) }

  func reduce(_ state: inout Todos) {
    switch self {
    case .edited(let edit): state.edits.begin(edit)
    case .edits(let action): if let edit = state.edits.receive(action) { state.lists.apply(edit) }
    case .lists(let action): action.reduce(&state.lists)
    case .signedIn(let user): state.user = user
    case .signedOutDroppingEdits:
      state.edits.reset()
      state.user = nil
    case .wiped: state = Todos(user: state.user)
    case .refreshed: state.lists.invalidateAll()
    case .networkCameBack: state.edits.retry()
    case .failuresDismissed: state.edits.dismissFailures()
    case .change(let change): change(&state)
    case .gaveUp(let key): state.edits.giveUp(on: key)
    }
  }
}

/// A disk, and a server that answers an id which it has seen as it did the first time. It refuses
/// the title "bad", and any edit of a row that it lacks.
final class TodoWorld: Sendable {
  struct Shelf {
    var todos: EntityTable<Todo> = [Todo(id: 1, title: "Tea")]
    var answers: [UUID: TodoEdit?] = [:]
    /// The requests that got as far as the server, and those of them that it carried out.
    var arrived: [Delivery<TodoEdit>] = []
    var made: [Delivery<TodoEdit>] = []
    var wasEverUnsaved = false
  }

  let gate = Gate(failure: Offline())
  let shelf = Locked(Shelf())
  let disk = Locked<Data?>(nil)
  let isDiskBroken = Locked(false)
  let copies = Locked<[Data]>([])
  let saveCount = Locked(0)

  var todos: [Todo] { shelf.withLock { Array($0.todos) } }
  var made: [TodoEdit.Change] { shelf.withLock { $0.made.map(\.edit.change) } }
  var file: String { String(decoding: disk.withLock { $0 } ?? Data(), as: UTF8.self) }

  var storage: Storage {
    Storage {
      if self.isDiskBroken.withLock({ $0 }) { throw Offline() }
      return self.disk.withLock { $0 }
    } save: { data in
      self.saveCount.withLock { $0 += 1 }
      self.disk.withLock { $0 = data }
    } setAside: { data in
      self.copies.withLock { $0.append(data) }
    }
  }

  var outbox: EditMiddleware<TodosAction, TodoEdit> {
    EditMiddleware(
      edits: \.edits, action: TodosAction.edits, storage: storage, user: \.user,
      retryIf: { $0 is Offline },
      send: { delivery in
        if !self.file.contains(delivery.id.uuidString) {
          self.shelf.withLock { $0.wasEverUnsaved = true }
        }
        let answer = try await self.gate.call("edit \(delivery.edit.key)") { self.answer(delivery) }
        guard let answer else { throw Refused() }
        return answer
      })
  }

  /// Reads are answered at once.
  var lists: QueryMiddleware<TodosAction, String, Pages<Todo, Int>> {
    QueryMiddleware(
      cache: \.lists, action: TodosAction.lists, wanted: { _ in ["all"] },
      fetchPage: { _, _ in Pages(self.todos, next: nil) })
  }

  func launch(as user: String? = "ann") -> TestStore<TodosAction> {
    TestStore(initState: Todos(user: user), middlewares: [lists, outbox], mode: .relaxed)
  }

  func answerAll() { while !gate.waiting.isEmpty { gate.release() } }

  func answer(_ delivery: Delivery<TodoEdit>) -> TodoEdit? {
    shelf.withLock { shelf in
      shelf.arrived.append(delivery)
      if let answer = shelf.answers[delivery.id] { return answer }
      var edit: TodoEdit? = delivery.edit
      let named = delivery.edit.otherKeys + (delivery.edit.isAdd ? [] : [delivery.edit.key])
      if [.add("bad"), .rename("bad")].contains(delivery.edit.change)
        || !named.allSatisfy(shelf.todos.ids.contains)
      {
        edit = nil
      } else if case .add(let title) = delivery.edit.change {
        let id = 100 + shelf.made.count
        shelf.todos.upsert(Todo(id: id, title: title, draftID: delivery.edit.key))
        edit?.key = id
      } else {
        delivery.edit.reduce(&shelf.todos[id: delivery.edit.key])
      }
      shelf.answers[delivery.id] = .some(edit)
      if edit != nil { shelf.made.append(delivery) }
      return edit
    }
  }
}
