import Core
import CoreTesting

/// A parent with a child of every kind, all of which are a `Row`.
struct App: StateValue {
  var header = Row(id: 0)
  var sheet: Row?
  var rows: EntityTable<Row> = []
  var stack = ScreenStack<Screen>()
  var alerts = ScreenStack<String>()
  var title = ""
  var sheetActions = 0
}

struct Row: StateValue, Identifiable, Codable {
  let id: Int
  var counter = Counter()
}

enum Screen: StateValue {
  case list
  case detail(Row)

  var detail: Row? { if case .detail(let row) = self { row } else { nil } }
}

struct RowAction: Action, Equatable {
  let action: CounterAction
  init(_ action: CounterAction) { self.action = action }
  func reduce(_ row: inout Row) { action.reduce(&row.counter) }

  static let counter = Scope<RowAction, CounterAction>(
    state: \.counter, embed: RowAction.init, extract: \.action)
}

enum AppAction: Action, Equatable {
  case header(RowAction)
  case sheet(RowAction)
  case row(Int, RowAction)
  case detail(ScreenID, RowAction)
  case setHeader(Row)
  case setSheet(Row?)
  case addRow(Int)
  case removeRow(Int)
  case setStack([Screen])
  case titleTyped(String)
  case push(Screen)
  case pop(ScreenID)
  case pathChanged([ScreenID])
  case failed(String)
  case acknowledged(ScreenID)

  func reduce(_ state: inout App) {
    switch self {
    case .header(let action): action.reduce(&state.header)
    case .sheet(let action):
      action.reduce(ifPresent: &state.sheet)
      state.sheetActions += 1
    case .row(let id, let action): action.reduce(ifPresent: &state.rows[id: id])
    case .detail(let id, let action):
      guard var row = state.stack[id: id]?.detail else { return }
      action.reduce(&row)
      state.stack[id: id] = .detail(row)
    case .setHeader(let row): state.header = row
    case .setSheet(let row): state.sheet = row
    case .addRow(let id): state.rows.upsert(Row(id: id))
    case .setStack(let screens): state.stack = ScreenStack(screens)
    case .removeRow(let id): state.rows.remove(id: id)
    case .titleTyped(let title): state.title = title
    case .push(let screen): state.stack.push(screen)
    case .pop(let id): state.stack.pop(from: id)
    case .pathChanged(let path): state.stack.path = path
    case .failed(let message): state.alerts.push(message)
    case .acknowledged(let id): state.alerts[id: id] = nil
    }
  }
}

enum Scopes {
  static let header = Scope(state: \.header, embed: AppAction.header)
  static let sheet = Scope(optionalState: \.sheet, embed: AppAction.sheet, dismiss: .setSheet(nil))
  static let rows = KeyedScope(table: \.rows, embed: AppAction.row)
  static let stack = KeyedScope(
    stack: \.stack, screen: Screen.detail, embed: AppAction.detail, dismiss: AppAction.pop)
}

/// A test store in which every row's counter, two scopes down, answers `start` with an effect.
func makeApp(_ state: App, _ effect: @escaping @Sendable (Int) -> Effects) -> TestStore<AppAction> {
  let row = RowAction.counter.lift(onStart(effect))
  let middlewares = [
    Scopes.header.lift(row), Scopes.sheet.lift(row), Scopes.rows.lift(row),
    Scopes.stack.lift(row),
  ]
  return TestStore(initState: state, middlewares: middlewares, mode: .relaxed)
}

extension RowAction {
  static let start = RowAction(.start(1))
  static let stop = RowAction(.stop)
}
