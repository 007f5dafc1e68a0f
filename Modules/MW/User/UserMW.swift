import Core
import Records
import Services
import Store

/// Loads the current user.
public struct UserMW: Middleware {
  private let net: any UserService
  private let layout: RecordLayout

  /// Creates the middleware for a source of users.
  public init(net: any UserService) { self.init(net: net, layout: .standard) }

  package init(net: any UserService, layout: RecordLayout) {
    (self.net, self.layout) = (net, layout)
  }

  public func run(state: MainState, action: MainAction) -> Box<MainAction> {
    guard case .user = action else { return .zero }
    return MainAction.children.user.lift(AnyMiddleware(load)).run(state: state, action: action)
  }

  private func load(state: ModelWrapper<UserModel>, action: UserAction) -> Box<UserAction> {
    guard action == .getUserData else { return .zero }
    return Box.request(orElse: UserAction.receiveError) { _ in .receiveUser(try await currentUser())
    }
    .cancellable(id: "load")
  }

  private func currentUser() async throws -> UserModel {
    var record = try await net.currentUser()
    // A record that is only an id points into the directory, so that edits there show here.
    if record.keys.count == 1, let id = layout.id(of: record) {
      record = try await net.user(id: id)
    }
    guard record.isObject else { throw ModelError(nil, "The current user is not a JSON object.") }
    return layout.user(record)
  }
}
