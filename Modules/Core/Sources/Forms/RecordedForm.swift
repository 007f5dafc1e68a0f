/// A form whose edits can be recorded. A key path has no text that lasts from one build to the
/// next, so the form gives each field a name.
public protocol RecordedForm: StateValue {
  /// The fields by name, such as `["name": .init(\.name)]`. Recordings hold these names, so keep them.
  static var fields: [String: RecordedField<Self>] { get }
}

/// One field of a ``RecordedForm``.
public struct RecordedField<Form>: Sendable {
  fileprivate let keyPath: any PartialKeyPath<Form> & Sendable
  fileprivate let encode: @Sendable (Any, inout KeyedEncodingContainer<EditKey>) throws -> Void
  fileprivate let decode: @Sendable (KeyedDecodingContainer<EditKey>) throws -> FieldEdit<Form>

  /// Names a field.
  public init<Value: Codable & Equatable & Sendable>(
    _ field: any WritableKeyPath<Form, Value> & Sendable
  ) {
    keyPath = field
    encode = { try $1.encode($0 as? Value, forKey: .value) }
    decode = { FieldEdit(field, try $0.decode(Value.self, forKey: .value)) }
  }
}

private enum EditKey: CodingKey { case field, value }

extension FieldEdit: Codable where Form: RecordedForm {
  /// Reads a field's name and its value.
  public init(from decoder: any Decoder) throws {
    let edit = try decoder.container(keyedBy: EditKey.self)
    let name = try edit.decode(String.self, forKey: .field)
    guard let field = Form.fields[name] else {
      throw DecodingError.dataCorruptedError(
        forKey: .field, in: edit, debugDescription: "\(Form.self).fields has no \(render(name)).")
    }
    self = try field.decode(edit)
  }

  /// Writes the field's name and its value. It throws if the form does not list the field.
  public func encode(to encoder: any Encoder) throws {
    let named = Form.fields.filter { $0.value.keyPath == keyPath }
    guard let (name, field) = named.min(by: { $0.key < $1.key }) else {
      throw ModelError(message: "\(keyPath) has no name to record. Add it to \(Form.self).fields.")
    }
    var edit = encoder.container(keyedBy: EditKey.self)
    try edit.encode(name, forKey: .field)
    try field.encode(value, &edit)
  }
}
