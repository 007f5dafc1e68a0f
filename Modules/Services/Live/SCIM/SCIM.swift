import Foundation
import Records
import Services

/// The messages of SCIM 2.0, by RFC 7643 and 7644.
enum SCIM {
  static let core: String = "urn:ietf:params:scim:schemas:core:2.0:User"
  static let enterprise: String = "urn:ietf:params:scim:schemas:extension:enterprise:2.0:User"
  static let readOnlyKeys: Set<String> = ["meta", "schemas", "groups"]
  static let otherEndpoints: Set<String> = [
    "Groups", "Me", "Schemas", "ResourceTypes", "ServiceProviderConfig", "Bulk",
  ]

  /// Reads a ListResponse. It has no `Resources` when it is empty, and may have no total when it
  /// pages by cursor.
  static func page(in response: HTTPResponse) throws -> ListReply {
    let envelope = try RawJSON(response.body, from: response.url.displayName)
    let members = Dictionary(envelope.members.map { ($0.lowercased(), $1) }) { $1 }
    guard ["totalresults", "resources", "itemsperpage"].contains(where: members.keys.contains)
    else {
      throw ServiceError(.failed, "\(response.url.displayName) did not answer with a SCIM list.")
    }
    var reply = ListReply(
      response, records: members["resources"]?.members.map(\.value) ?? [], envelope: envelope)
    reply.cursorName = "cursor"
    return reply
  }

  /// What is put for a record: all but the server's own keys, and the schemas that it needs.
  static func resource(_ record: RawJSON) -> RawJSON {
    let schemas = [core] + record.keys.filter { $0.hasPrefix("urn:") && $0 != core }
    return RawJSON(
      members: [("schemas", RawJSON(elements: schemas.map(RawJSON.init(text:))))]
        + record.members.filter { !readOnlyKeys.contains($0.key) })
  }

  /// What is posted for a record. With no `userName`, which is required, its email serves.
  static func newResource(_ record: RawJSON) -> RawJSON {
    var resource = resource(record)
    resource["id"] = nil
    if !resource.keys.contains(where: { $0.lowercased() == "username" }) {
      resource["userName"] = resource.value(at: ["emails", RawJSON.mainElement, "value"])
    }
    return resource
  }

  /// The PatchOp that makes one resource of another. A list is replaced whole, so that no value
  /// ever stands in a path's filter.
  static func patch(from before: RawJSON, to after: RawJSON) throws -> RawJSON {
    let values = { (record: RawJSON) in
      record.leaves.filter { leaf in
        !(readOnlyKeys.union(["id"])).contains(leaf.path[0]) && leaf.value != .null
          && !((leaf.value.isArray || leaf.value.isObject) && leaf.value.members.isEmpty)
      }
    }
    let (oldLeaves, newLeaves) = (values(before), values(after))
    let old = Dictionary(oldLeaves.map { ($0.path, $0.value) }) { $1 }
    let new = Dictionary(newLeaves.map { ($0.path, $0.value) }) { $1 }
    var operations = try oldLeaves.filter { new[$0.path] == nil }
      .map { try operation("remove", $0.path, nil) }
    for leaf in newLeaves where old[leaf.path] != leaf.value {
      operations.append(
        try operation(old[leaf.path] == nil ? "add" : "replace", leaf.path, leaf.value))
    }
    let schema = RawJSON(text: "urn:ietf:params:scim:api:messages:2.0:PatchOp")
    return RawJSON(members: [
      ("schemas", RawJSON(elements: [schema])), ("Operations", RawJSON(elements: operations)),
    ])
  }

  private static func operation(_ verb: String, _ steps: [String], _ value: RawJSON?) throws
    -> RawJSON
  {
    let schema = steps.first.flatMap { $0.wholeMatch(of: /urn:[A-Za-z0-9:._-]+/) == nil ? nil : $0 }
    let names = steps.dropFirst(schema == nil ? 0 : 1)
    guard !names.isEmpty, names.allSatisfy({ $0.wholeMatch(of: /[A-Za-z$][A-Za-z0-9_$-]*/) != nil })
    else {
      throw ServiceError(
        .failed, "\"\(steps.joined(separator: "."))\" is not a name that SCIM allows for a field.")
    }
    let path = (schema.map { $0 + ":" } ?? "") + names.joined(separator: ".")
    var operation = RawJSON(members: [("op", RawJSON(text: verb)), ("path", RawJSON(text: path))])
    operation["value"] = value
    return operation
  }
}
