import Foundation
import Records
import Services

/// The words in which a server explains a refusal, whatever shape its reply has.
struct RefusalReasons {
  /// Keys that only hold reasons. Any other key names the field that its reasons are about.
  private static let containers: Set<String> = [
    "message", "messages", "msg", "reason", "detail", "details", "description", "title", "error",
    "errors", "error_description", "errorsummary", "errorcauses", "non_field_errors", "data",
  ]
  /// Keys whose text is for programs.
  private static let codes: Set<String> = [
    "code", "errorcode", "errorid", "errorlink", "status", "type", "scimtype", "schemas", "id",
    "resource", "instance", "path", "url", "documentation_url", "timestamp", "trace", "traceid",
    "stack", "innererror", "input", "value", "field", "loc", "source",
  ]
  /// A larger reply is a page or a dump, and no explanation.
  static let sizeLimit: Int = 64 << 10

  private var reasons: [String] = []

  init(in response: HTTPResponse) {
    guard response.body.count <= Self.sizeLimit, !response.body.isHTML else { return }
    if let json = try? RawJSON(response.body, from: "") {
      collect(from: json, about: [], depth: 0)
    } else if response.headers["content-type", default: "text/plain"].hasPrefix("text/plain") {
      add(String(decoding: response.body, as: UTF8.self), about: [])
    }
  }

  /// One line, such as `username: already exists; email: is taken`. Nil if there is no reason.
  var text: String? {
    let text = reasons.joined(separator: "; ")
    return text.isEmpty ? nil : text.count > 500 ? text.prefix(500) + "…" : text
  }

  /// The reasons in brackets after a space, to follow a status in a message. Empty if it has none.
  var inBrackets: String { text.map { " (\($0))" } ?? "" }

  private mutating func collect(from json: RawJSON, about field: [String], depth: Int) {
    guard depth < 8 else { return }
    if let text = json.text { return add(text, about: field) }
    let field = Self.field(namedIn: json).map { [$0] } ?? field
    let count = reasons.count
    for (key, value) in json.members {
      // A list of texts is a field's faults, even if the field is called `status` or `title`.
      let isFaults =
        value.isArray && ["id", "status", "type", "title", "url", "code"].contains(key)
      guard isFaults || !Self.codes.contains(key.lowercased()) else { continue }
      let isName = json.isObject && (isFaults || !Self.containers.contains(key.lowercased()))
      collect(from: value, about: isName ? field + [key] : field, depth: depth + 1)
    }
    if reasons.count == count, let code = json["code"]?.text { add(code, about: field) }
  }

  private mutating func add(_ text: String, about field: [String]) {
    let line = text.split(whereSeparator: \.isWhitespace).joined(separator: " ")
    let reason = field.isEmpty ? line : "\(field.joined(separator: ".")): \(line)"
    if !line.isEmpty, reasons.count < 50, !reasons.contains(reason) { reasons.append(reason) }
  }

  /// The field that an object says it is about, as `field`, a location or a JSON pointer.
  private static func field(namedIn json: RawJSON) -> String? {
    json["field"]?.text ?? json["loc"]?.members.last?.value.text
      ?? json["source"]?["pointer"]?.text?.split(separator: "/").last.map(String.init)
  }
}
