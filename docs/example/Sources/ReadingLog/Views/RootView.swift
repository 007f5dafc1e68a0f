#if canImport(SwiftUI)
  import Core
  import CoreKit
  import CoreQuery
  import SwiftUI

  struct RootView: View {
    let app: ViewStore<AppAction>

    var body: some View {
      StackView(app, stack: \.stack, send: AppAction.pathChanged) {
        BookList(app: app)
      } screen: { id in
        if let book = app.scope(ifPresent: \.book, id: id) { BookView(screen: book) }
        if let timer = app.scope(ifPresent: \.timer, id: id) { TimerView(screen: timer) }
      }
      .sheet(app, scope: \.rename) { RenameView(form: $0) }
      .sheet(app, scope: \.signIn) { SignInView(form: $0) }
      .alert("Something went wrong", app, item: \.error, dismiss: .errorClosed) { _ in
        Button("OK") {}
      } message: { error in
        Text(error.message)
      }
    }
  }

  struct BookList: View {
    let app: ViewStore<AppAction>

    var body: some View {
      let catalog = app[\.library.catalog]
      let list = catalog.list
      List {
        if catalog.renames.holdup != nil { Text("Unsent renames: \(catalog.renames.count)") }
        ForEach(catalog.renames.failures) { failure in
          Button("Not renamed. \(failure.error.message)") {
            app.dispatch(.catalog(.failureClosed(failure.id)))
          }
        }
        ForEach(list.value?.rows ?? []) { book in
          Button(book.title) { app.dispatch(.bookTapped(book.id)) }
        }
        if let error = list.error { Text(error.message) }
        if list.isFetching {
          ProgressView()
        } else if list.value?.hasMore == true {
          Button("More") { app.dispatch(.catalog(.moreTapped)) }
        }
      }
      .refreshable { await app.dispatch(.catalog(.refreshed)).finish() }
      .navigationTitle("Books")
      .toolbar {
        if let user = app.user {
          Button("Sign out \(user)") { app.dispatch(.signOutTapped) }
        } else {
          Button("Sign in") { app.dispatch(.signInAsked) }
        }
      }
    }
  }
#endif
