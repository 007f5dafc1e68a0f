import Foundation
import Services
import Store

extension RawJSON {
  /// The record with these valid fields set or cleared, and all else as it was.
  func setting(_ fields: [UserField: String]) throws -> RawJSON {
    var record = self
    for field in UserField.allCases {
      guard let text = fields[field]?.trimmingCharacters(in: .whitespaces) else { continue }
      let value: RawJSON? =
        switch field {
        case _ where text.isEmpty: nil
        case .age: try RawJSON(encoding: Int(text))
        default: try RawJSON(encoding: text)
        }
      if field == .city, record["address"]?.isObject == true {
        record["address"]?["city"] = value
        // A city beside the address would show once the address has none.
        if value == nil { record["city"] = nil }
      } else {
        record[field.rawValue] = value
      }
    }
    return record
  }
}
