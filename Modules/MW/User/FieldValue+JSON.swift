import Core
import Foundation
import Records
import Services
import Store

extension FieldValue {
  package init(_ json: RawJSON) {
    self = json.reading.map { FieldValue($0.text, as: $0.kind) } ?? .null
  }

  var json: RawJSON {
    get throws {
      if kind == .text, let text { return RawJSON(text: text) }
      return try RawJSON(Data((text ?? "null").utf8), from: "The value")
    }
  }
}
