/// Why decoding failed and where, such as `value.notes[3].title is missing`.
func describeDecodingFailure(_ error: any Error) -> String {
  func place(_ keys: [any CodingKey]) -> String {
    let steps = keys.map { key in key.intValue.map { "[\($0)]" } ?? ".\(key.stringValue)" }
    return keys.isEmpty ? "the data" : String(steps.joined().drop { $0 == "." })
  }
  switch error as? DecodingError {
  case .keyNotFound(let key, let context):
    return "\(place(context.codingPath + [key])) is missing"
  case .valueNotFound(_, let context):
    return "\(place(context.codingPath)) has no value"
  case .typeMismatch(let type, let context):
    return "\(place(context.codingPath)) is not of the type \(type)"
  case .dataCorrupted(let context):
    return "\(place(context.codingPath)) cannot be read (\(context.debugDescription))"
  default:
    return ModelError(error).message
  }
}
