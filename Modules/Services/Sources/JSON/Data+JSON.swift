import Foundation

extension Data {
  /// Decodes JSON. A failure is one line that names `source`, the record and the field.
  package func decodeJSON<Value: Decodable>(_ type: Value.Type, from source: String) throws -> Value
  {
    do {
      return try JSONDecoder().decode(type, from: self)
    } catch let error as DecodingError {
      throw ServiceError(.failed, "\(source): \(explanation(of: error))")
    }
  }

  /// Throws if this is a JSON object whose `version` is above `newest`. Call it before decoding: a newer
  /// file may have another shape, and would look damaged, or lose fields when it is written back.
  package func refuseVersion(above newest: Int, from source: String) throws(ServiceError) {
    struct Header: Decodable { let version: Int }
    guard let found = try? JSONDecoder().decode(Header.self, from: self).version, found > newest
    else { return }
    throw ServiceError(
      .failed,
      "\(source) has version \(found), and this program reads up to version \(newest). "
        + "Update the program.")
  }

  /// Whether this is markup, as error pages and captive portals send in place of JSON.
  package var isHTML: Bool { first { $0 > 0x20 && $0 < 0x80 } == UInt8(ascii: "<") }

  private func explanation(of error: DecodingError) -> String {
    switch error {
    case .keyNotFound(let key, let context):
      return "\(place(context.codingPath + [key])) is missing"
    case .valueNotFound(_, let context):
      return "\(place(context.codingPath)) must not be null"
    case .typeMismatch(let type, let context):
      return "\(place(context.codingPath)) must be \(noun(for: type))"
    case .dataCorrupted(let context) where !context.codingPath.isEmpty:
      return "\(place(context.codingPath)) \(context.debugDescription)"
    default:
      return syntaxProblem
    }
  }

  private var syntaxProblem: String {
    if allSatisfy({ $0 <= 0x20 }) { return "expected JSON, but it is empty" }
    return isHTML ? "expected JSON, but found HTML" : "not valid JSON"
  }

  /// Spells a path as `record 7, field "address.city"`.
  private func place(_ path: [any CodingKey]) -> String {
    let start = path.firstIndex { $0.intValue != nil }
    let record = start.flatMap { path[$0].intValue }.map { "record \($0 + 1)" }
    let keys = path.dropFirst(start.map { $0 + 1 } ?? 0).map(\.stringValue)
    let field = keys.isEmpty ? nil : "field \"\(keys.joined(separator: "."))\""
    return path.isEmpty ? "the JSON" : [record, field].compactMap(\.self).joined(separator: ", ")
  }

  private func noun(for type: Any.Type) -> String {
    switch type {
    case is String.Type: "text"
    case is Bool.Type: "true or false"
    case is any Numeric.Type: "a number"
    case is any ExpressibleByArrayLiteral.Type: "an array"
    default: "an object"
    }
  }
}
