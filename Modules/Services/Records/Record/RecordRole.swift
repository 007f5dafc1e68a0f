/// What a value means in a user's record, whatever its source calls it.
package enum RecordRole: String, CaseIterable, Sendable {
  case id, name, firstName, lastName, age, username, email, phone, website, city
  case latitude, longitude

  /// The part of a name that a column such as `First Name` or `Surname` holds.
  package init?(partOfNameCalled title: String) {
    let part = [RecordRole.firstName, .lastName].first { role in
      role.wellKnownNames.contains { $0.foldedColumn == title.foldedColumn }
    }
    guard let part else { return nil }
    self = part
  }

  /// The well-known names, the best first. They match in any case, with or without underscores,
  /// and also under `profile`. `[]` is an array's primary or first element.
  var wellKnownNames: [String] {
    switch self {
    case .id: ["id", "_id", "user_id", "_id.$oid", "uuid", "uid"]
    case .name:
      ["name", "displayName", "full_name", "name.formatted", "name.fullName", "real_name"]
    case .firstName: ["first_name", "givenName", "name.givenName", "name.first", "name.firstName"]
    case .lastName:
      ["last_name", "surname", "familyName", "name.familyName", "name.last", "name.lastName"]
    case .age: ["age"]
    case .username: ["username", "login", "userPrincipalName", "login.username"]
    case .email: ["email", "mail", "email_address", "primaryEmail", "emails.[].value"]
    case .phone:
      [
        "phone", "phone_number", "telephone", "mobilePhone", "primaryPhone", "mobile",
        "phoneNumbers.[].value", "businessPhones.[]",
      ]
    case .website: ["website", "homepage", "blog", "profileUrl"]
    case .city: ["address.city", "city", "location.city", "addresses.[].locality"]
    case .latitude: ["address.geo.lat", "address.coordinates.lat"]
    case .longitude: ["address.geo.lng", "address.coordinates.lng"]
    }
  }
}

extension String {
  /// Whether this is a well-known name of the email or the username, in which case means nothing.
  package var namesEmailOrUsername: Bool {
    [RecordRole.email, .username].flatMap(\.wellKnownNames).contains { $0.foldedKey == foldedKey }
  }

  /// A key in lower case with no underscores, hyphens or spaces, so that its spellings are equal.
  package var foldedKey: String {
    let isDropped = { (byte: UInt8) in byte == 0x5F || byte == 0x2D || byte == 0x20 }
    guard utf8.contains(where: { isDropped($0) || (0x41...0x5A) ~= $0 }) else { return self }
    return String(decoding: utf8.filter { !isDropped($0) }, as: UTF8.self).lowercased()
  }
}
