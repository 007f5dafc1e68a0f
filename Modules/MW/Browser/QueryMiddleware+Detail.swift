import Core
import CoreQuery
import Services
import Store

extension QueryMiddleware<MainAction, String, UserModel> {
  /// Fetches the whole record of the user whose screen is open. If that fails, their row shows.
  package static func detail(net: any UserService, layout: RecordLayout) -> QueryMiddleware {
    QueryMiddleware(
      cache: \.directory.records, action: { .directory(.records($0)) }, retryAfter: [],
      wanted: { state in
        guard state.browser.showsDetail, let id = state.browser.selectedID else { return [] }
        return state.directory.shownUsers[id: id]?.hasID == true ? [id] : []
      },
      fetch: { layout.user(try await net.user(id: $0)) })
  }
}
