import Core
import Store

/// Searches and sorts the browser's list, whenever the text, the order or the users change.
///
/// It is an effect, so that no key waits for it, and the next key cancels it.
package struct SearchMW: Middleware {
  package typealias State = WithShared<BrowserState, DirectoryState>

  private struct Search: Equatable {
    let text: String
    let order: SortKey?
    let users: EntityTable<UserModel>

    init?(_ state: State) {
      (text, order) = (state.own.search.text, state.own.layout?.order)
      guard !text.isEmpty || order != nil else { return nil }
      users = state.shared.shownUsers
    }
  }

  package init() {}

  package func didStart(state: State) -> Box<BrowserAction> {
    AnyMiddleware.onChange(of: Search.init) { _, search in
      search.map(effect) ?? .cancel(id: "search")
    }
    .didStart(state: state)
  }

  private func effect(for search: Search) -> Box<BrowserAction> {
    let box = Box<BrowserAction> { dispatcher in
      let words = UserSearch(search.text)
      var users: [UserModel] = []
      for user in search.users {
        if Task.isCancelled { return }
        if search.text.isEmpty || words.matchesEachWord(user) { users.append(user) }
      }
      let ids = users.sorted(by: search.order.map { [$0] } ?? []).map(\.id)
      dispatcher(.searchFinished(search.text, ids: ids))
    }
    // A long list takes more time than there is between two keys.
    return search.users.count > 10_000
      ? box.debounce(id: "search", for: .milliseconds(50))
      : box.cancellable(id: "search")
  }
}
