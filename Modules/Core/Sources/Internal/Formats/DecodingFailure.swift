/// A place in a document, such as `value.notes[3].title`.
func describePath(_ keys: [any CodingKey]) -> String {
  let steps = keys.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
  return keys.isEmpty ? "the data" : String(steps.joined().drop { $0 == "." })
}

/// Why decoding failed and where, such as `value.notes[3].title is missing`.
func describeDecodingFailure(_ error: any Error) -> String {
  switch error as? DecodingError {
  case .keyNotFound(let key, let context):
    return "\(describePath(context.codingPath + [key])) is missing"
  case .valueNotFound(_, let context):
    return "\(describePath(context.codingPath)) has no value"
  case .typeMismatch(let type, let context):
    return "\(describePath(context.codingPath)) is not of the type \(type)"
  case .dataCorrupted(let context):
    return "\(describePath(context.codingPath)) cannot be read (\(context.debugDescription))"
  default:
    return ModelError(error).message
  }
}
