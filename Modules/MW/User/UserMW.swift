import Core
import Services
import Store

/// Loads the current user.
public struct UserMW: Middleware {
  private let net: any UserService

  /// Creates the middleware for a source of users.
  public init(net: any UserService) { self.net = net }

  public func run(state: MainState, action: MainAction) -> Box<MainAction> {
    guard case .user(.getUserData) = action else { return .zero }
    return Box.throwTask { dispatcher in
      dispatcher(.user(.receiveUser(try await currentUser())))
    } catchError: { dispatcher, error in
      dispatcher(.user(.receiveError(ModelError(caught: error))))
    }
    .cancellable(id: "user.load")
  }

  private func currentUser() async throws -> UserModel {
    var record = try await net.currentUser()
    // A record that is only an id points into the directory, so that edits there show here.
    if record.keys == ["id"], let id = record["id"] {
      record = try await net.user(id: id.decode(TextOrNumber.self, from: "The current user").text)
    }
    return try UserModel(record, name: "The current user")
  }
}
