import Foundation
import Services

/// A list of users in any of its shapes: an array, a file's `users`, or a page's `data`.
struct Listing<User: SourceRecord>: Decodable {
  private enum CodingKeys: CodingKey { case users, data, next, items, total }

  var users: [User]
  /// The number of the next page, in json-server's envelope.
  var next: TextOrNumber?
  var total: Int?

  init(from decoder: any Decoder) throws {
    guard let object = try? decoder.container(keyedBy: CodingKeys.self) else {
      users = try [User](from: decoder)
      return
    }
    let isPage = object.contains(.data) && !object.contains(.users)
    users = try object.decode([User].self, forKey: isPage ? .data : .users)
    next = try? object.decode(TextOrNumber.self, forKey: .next)
    total = try? object.decode(Int.self, forKey: object.contains(.items) ? .items : .total)
  }

  /// Decodes a list, and refuses one in which an id could mean two users.
  init(_ data: Data, from source: String) throws {
    self = try data.decodeJSON(Self.self, from: source)
    var positions = [String: Int](minimumCapacity: users.count)
    for (position, user) in users.enumerated() {
      guard let id = user.id?.text, let first = positions.updateValue(position, forKey: id) else {
        continue
      }
      throw ServiceError(
        .failed,
        "\(source): records \(first + 1) and \(position + 1) have the duplicate id \"\(id)\"."
          + " Give each its own.")
    }
  }
}

/// A record of which only the id matters.
struct BareRecord: SourceRecord {
  var id: TextOrNumber?
}

extension ServiceError {
  static func noUser(id: String, in source: String) -> ServiceError {
    ServiceError(.notFound, "No user has the id \"\(id)\" in \(source).")
  }
}
