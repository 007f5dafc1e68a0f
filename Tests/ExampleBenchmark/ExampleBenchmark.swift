import Core
import CoreQuery
import Observation
import Synchronization

/// Types into the example app's sign-in sheet, while one book is open. `.ci/benchmark` compiles it
/// together with the example's logic, and with `Bench`.
@main @MainActor
enum ExampleBenchmark {
  /// Stands for a SwiftUI view: it reads its fields, and reads them again once one has changed.
  private final class View: Sendable {
    let draws: Atomic<Int> = Atomic(0)
    private let isStale: Atomic<Bool> = Atomic(true)
    private let body: @MainActor () -> Void

    init(_ body: @escaping @MainActor () -> Void) { self.body = body }

    @MainActor func drawIfStale() {
      guard isStale.exchange(false, ordering: .relaxed) else { return }
      draws.add(1, ordering: .relaxed)
      withObservationTracking(body) { self.isStale.store(true, ordering: .relaxed) }
    }
  }

  static func main() async {
    let bench = Bench(isBrief: CommandLine.arguments.contains("--brief"))
    let store = await launch()
    let key = await bench.measure(10_000) { count in
      for index in 0..<count { store.dispatch(.signIn(typing(index))) }
      check(store.state.sheet, .signIn(SignInForm(name: text(count - 1))))
    }
    bench.report("The example: a key in the sign-in sheet", key)
    bench.report("- with its views observed", await observedKey(bench), versus: key, "unobserved")
  }

  private static func observedKey(_ bench: Bench) async -> Bench.Cost {
    let app = ViewStore(await launch())
    let id = app.stack.path[0]
    guard let form = app.scope(ifPresent: \.signIn), let book = app.scope(ifPresent: \.book, id: id)
    else { fatalError("The book and the sheet should be open.") }
    let others = [
      View {
        _ = (app.stack, app.error, app.scope(ifPresent: \.signIn), app.scope(ifPresent: \.rename))
      },
      View { _ = (app[\.library.catalog].list, app.user) },
      View { _ = (app.scope(ifPresent: \.book, id: id), app.scope(ifPresent: \.timer, id: id)) },
      View { _ = (book.book, book.sessions, book.sessionToDelete) },
    ]
    let sheet = View { _ = (form.name, form.isWaiting, form.error) }
    let views = others + [sheet]
    let cost = await bench.measure(3_000) { count in
      for index in 0..<count {
        for view in views { view.drawIfStale() }
        form.name = text(index)
      }
      check(form.name, text(count - 1))
    }
    check(others.map { $0.draws.load(ordering: .relaxed) }, [1, 1, 1, 1])
    check(sheet.draws.load(ordering: .relaxed) > 1, true)
    return cost
  }

  private static func launch() async -> Store<AppAction> {
    let middleware = appMiddleware(services: Services(server: DemoServer())) { _ in .memory() }
    let store = Store(initState: AppState(), middlewares: [middleware])
    store.dispatch(actions: [.bookTapped(1), .signInAsked])
    await store.settled()
    return store
  }

  private static func text(_ index: Int) -> String { index.isMultiple(of: 2) ? "An" : "Ann" }

  private static func typing(_ index: Int) -> SignInAction { .set(FieldEdit(\.name, text(index))) }
}
