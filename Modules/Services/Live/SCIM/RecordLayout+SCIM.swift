import Foundation
import Records
import Services

extension RecordLayout {
  /// SCIM's standard attributes, with short names for the enterprise extension's.
  package static func scim(map: [String: String]) throws -> RecordLayout {
    let extended = ["department", "division", "organization", "costCenter", "employeeNumber"]
    var layout = RecordLayout(
      map: map.merging(extended.map { ($0, "\(SCIM.enterprise).\($0)") }) { given, _ in given })
    let template = """
      {"userName": "", "displayName": "", "externalId": "", "nickName": "", "profileUrl": "",
       "name": {"formatted": "", "givenName": "", "familyName": "", "middleName": "",
                "honorificPrefix": "", "honorificSuffix": ""},
       "title": "", "userType": "", "preferredLanguage": "", "locale": "", "timezone": "",
       "active": true, "password": "", "emails": [], "phoneNumbers": [], "addresses": [],
       "ims": [], "photos": [], "entitlements": [], "roles": [], "x509Certificates": []}
      """
    let empty = RawJSON(text: "")
    layout.template = try RawJSON(Data(template.utf8), from: "SCIM's attributes")
    layout.template?[SCIM.enterprise] = RawJSON(
      members: extended.map { ($0, empty) } + [("manager", RawJSON(members: [("value", empty)]))])
    // Some servers disable a user who comes without `active`, or want one email to be primary.
    (layout.defaults, layout.marksPrimary) = (try RawJSON(encoding: ["active": true]), true)
    layout.readOnlyKeys = SCIM.readOnlyKeys
    return layout
  }
}
