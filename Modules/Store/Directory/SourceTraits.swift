import Records

/// What is known of a source before it is read.
public struct SourceTraits: Equatable, Codable, Sendable {
  /// A file holds all there is of a user. A server may keep more than it shows.
  package let isServer: Bool
  /// The keys that only the source writes.
  private let readOnlyKeys: [String]

  package init(isServer: Bool = false, readOnlyKeys: Set<String> = []) {
    (self.isServer, self.readOnlyKeys) = (isServer, readOnlyKeys.sorted())
  }

  package func isReadOnly(_ name: String) -> Bool {
    readOnlyKeys.contains { name == $0 || name.hasPrefix($0 + ".") }
  }

  /// What to say before these users are deleted, if undo is known to fall short of it.
  package func warning(beforeDeleting users: [UserModel]) -> String? {
    guard isServer, users.contains(where: \.signsInByHiddenMeans) else { return nil }
    return "This delete cannot be undone, since the server does not show passwords. At best, undo "
      + "adds a new account without one."
  }
}

extension UserModel {
  /// Whether the record is an account, by SCIM's schema or by telling of a sign-in, with no secret.
  fileprivate var signsInByHiddenMeans: Bool {
    let fields = recordFields ?? []
    return !fields.contains(where: \.value.isSecret)
      && fields.contains { field in
        ["lastlogin", "lastsignin", "password"].contains(where: field.name.foldedKey.contains)
          || field.name == "schemas" && field.value.text?.contains(":scim:") == true
      }
  }
}
