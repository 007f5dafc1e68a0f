import Core
import Store

extension [UserField: String] {
  static let help: String =
    "Fields: \(UserField.allCases.map(\.rawValue).joined(separator: ", "))."

  /// Reads `FIELD=VALUE` operands.
  init(operands: some Sequence<String>) throws {
    self = [:]
    for operand in operands {
      guard case (let name, let value?) = operand.splitAtEquals else {
        throw ModelError(
          .invalidInput,
          "Expected FIELD=VALUE, not \"\(operand)\". Quote a value with spaces: name=\"Ada Sample\""
        )
      }
      guard let field = UserField(rawValue: name) else {
        throw ModelError(unknown: "field", name, among: UserField.allCases.map(\.rawValue))
      }
      guard updateValue(value, forKey: field) == nil else {
        throw ModelError(.invalidInput, "\(name) is given twice.")
      }
    }
  }
}
