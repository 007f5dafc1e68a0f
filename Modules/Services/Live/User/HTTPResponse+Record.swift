import Foundation
import Records
import Services

extension HTTPResponse {
  /// The one record in the body, which may be wrapped in `data` or `user`.
  func record(_ layout: RecordLayout = .standard) throws -> RawJSON {
    let json = try RawJSON(body, from: url.displayName)
    guard json.isObject else {
      throw ServiceError(.failed, "\(url.displayName): the JSON must be an object")
    }
    return [json, json["data"], json["user"]].compactMap(\.self)
      .first { layout.id(of: $0) != nil } ?? json
  }

  /// The id at the end of `Location`, where that names a record and not the collection.
  var createdID: String? {
    guard let location = headers["location"].flatMap({ URL(string: $0, relativeTo: url) }),
      let id = location.path(percentEncoded: true).split(separator: "/").last,
      id.lowercased() != url.lastPathComponent.lowercased()
    else { return nil }
    return id.removingPercentEncoding
  }

  /// Returns the reply to a read of one user if it is a success. A 404 means that nobody has the id.
  func found(_ id: String, in endpoints: UserEndpoints) throws -> HTTPResponse {
    if status == 404 { throw ServiceError.noUser(id: id, in: endpoints.users.displayName) }
    return try successful()
  }

  /// Returns the reply to a write if it is a success. Otherwise it throws, and says so where the
  /// write may have been made all the same.
  func accepted() throws -> HTTPResponse {
    var reasons: String { RefusalReasons(in: self).inBrackets }
    switch status {
    case _ where redirectsToResult:
      throw unconfirmed("answered \(status) with an address that could not be read")
    case 500, 502, 504: throw unconfirmed("answered \(status)\(reasons)")
    default: if try successful().body.isHTML { throw unconfirmed("answered HTML") }
    }
    if let reply = try? record(), reply["id"] == nil, reply["error"]?.text?.isEmpty == false {
      throw unconfirmed("answered with an error\(reasons)")
    }
    return self
  }

  func unconfirmed(_ reason: String) -> ServiceError {
    ServiceError(
      .unconfirmed,
      "\(url.displayName) \(reason), so the write is unconfirmed. It may have been made: check "
        + "before you repeat it.")
  }
}
