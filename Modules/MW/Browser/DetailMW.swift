import Core
import CoreQuery
import Records
import Services
import Store

/// Fetches the whole record of the user whose screen is open, and puts it in place of their row.
package struct DetailMW: Middleware {
  private let query: QueryMiddleware<MainAction, String, UserModel>

  package init(net: any UserService, layout: RecordLayout) {
    query = QueryMiddleware(
      cache: \.directory.records, action: { .directory(.records($0)) }, retryAfter: [],
      wanted: { $0.detailID.map { [$0] } ?? [] },
      fetch: { layout.user(try await net.user(id: $0)) })
  }

  package func didStart(state: MainState) -> Box<MainAction> {
    let arrival = AnyMiddleware<MainAction>.onChange(of: \.detailRecord) { _, record in
      record.map { .send(.directory(.userFound($0))) } ?? .zero
    }
    return query.didStart(state: state) + arrival.didStart(state: state)
  }
}

extension MainState {
  fileprivate var detailID: String? {
    guard browser.showsDetail, let id = browser.selectedID else { return nil }
    return directory.shownUsers[id: id]?.hasID == true ? id : nil
  }

  fileprivate var detailRecord: UserModel? {
    detailID.flatMap { id in directory.records[id].value.flatMap { $0.id == id ? $0 : nil } }
  }
}
