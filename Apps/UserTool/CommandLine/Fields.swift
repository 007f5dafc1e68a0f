import Core
import Foundation
import MW
import Services
import Store

extension FieldChange {
  static let help: String =
    "Fields: \(UserField.allCases.map(\.rawValue).joined(separator: ", ")), and any key or dotted "
    + "path that a record has.\nA value takes the field's type; FIELD:=JSON sets an exact one."

  /// Reads `FIELD=VALUE` and `FIELD:=JSON` operands.
  static func all(in operands: some Sequence<String>, _ invocation: Invocation) throws
    -> [FieldChange]
  {
    var names = Set<String>()
    return try operands.map { operand in
      guard case (var name, let value?) = operand.splitAtEquals else {
        throw ModelError(
          .invalidInput,
          "Expected FIELD=VALUE, not \"\(operand)\". Quote a value with spaces: name=\"Ada Sample\""
        )
      }
      var input = Input.typed(value)
      if name.hasSuffix(":") {
        name.removeLast()
        input = .exact(try exactValue(value, of: name))
      }
      guard names.insert(name).inserted else {
        throw ModelError(.invalidInput, "\(name) is given twice.")
      }
      return FieldChange(name, input, mayBeNew: invocation.has(.newField))
    }
  }

  /// Decodes the whole value, since only that checks each number and escape in it.
  private static func exactValue(_ text: String, of name: String) throws -> FieldValue {
    let data = Data(text.utf8)
    guard (try? JSONSerialization.jsonObject(with: data, options: .fragmentsAllowed)) != nil,
      let json = try? RawJSON(data, from: name)
    else {
      throw ModelError(
        .invalidInput, "What follows \(name):= must be JSON. Text needs quotes: \(name):='\"text\"'"
      )
    }
    return FieldValue(json)
  }
}

extension Option {
  static let newField: Option = Option(
    name: "--new-field", summary: "Allow fields that no record has")
}
