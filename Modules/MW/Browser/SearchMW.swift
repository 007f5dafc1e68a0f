import Core
import Store

/// Searches and sorts the browser's list, whenever the text, the order or the users change.
///
/// It is an effect, so that no key waits for it, and the next key cancels it.
package struct SearchMW: Middleware {
  private struct Search: Equatable {
    let text: String
    let order: SortKey?
    let users: EntityTable<UserModel>

    init?(_ state: MainState) {
      (text, order) = (state.browser.search.text, state.browser.layout?.order)
      guard !text.isEmpty || order != nil else { return nil }
      users = state.directory.shownUsers
    }
  }

  package init() {}

  package func didStart(state: MainState) -> Box<MainAction> {
    AnyMiddleware.onChange(of: Search.init) { _, search in
      search.map(effect) ?? .cancel(id: "browser.search")
    }
    .didStart(state: state)
  }

  private func effect(for search: Search) -> Box<MainAction> {
    let box = Box<MainAction> { dispatcher in
      let words = UserSearch(search.text)
      var users: [UserModel] = []
      for user in search.users {
        if Task.isCancelled { return }
        if search.text.isEmpty || words.matchesEachWord(user) { users.append(user) }
      }
      let ids = users.sorted(by: search.order.map { [$0] } ?? []).map(\.id)
      dispatcher(.browser(.searchFinished(search.text, ids: ids)))
    }
    // A long list takes more time than there is between two keys.
    return search.users.count > 10_000
      ? box.debounce(id: "browser.search", for: .milliseconds(50))
      : box.cancellable(id: "browser.search")
  }
}
