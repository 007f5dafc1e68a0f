/// A new value for one field of a form, so that one action serves all of its fields.
///
/// A middleware or a reducer matches a field by its key path: `case .set(\.name)`.
///
/// It is Sendable because it is made only from Sendable key paths and values.
public struct FieldEdit<Form>: Equatable, CustomStringConvertible, @unchecked Sendable {
  let keyPath: PartialKeyPath<Form>
  let value: any Equatable
  private let apply: (inout Form) -> Void

  /// Makes an edit that sets a field.
  public init<Value: Equatable & Sendable>(
    _ field: any WritableKeyPath<Form, Value> & Sendable, _ value: Value
  ) {
    (keyPath, self.value, apply) = (field, value, { $0[keyPath: field] = value })
  }

  /// Sets the field.
  public func reduce(_ form: inout Form) { apply(&form) }

  /// Such as `name = "Ada"`. It is for people: a field that is not stored may have no name.
  public var description: String {
    "\("\(keyPath)".trimmingPrefix("\\\(Form.self).")) = \(render(value))"
  }

  /// Whether both set one field to one value.
  public static func == (left: Self, right: Self) -> Bool {
    left.keyPath == right.keyPath && left.value.isSameValue(as: right.value)
  }

  /// Whether the edit is of this field.
  public static func ~= <Value>(field: WritableKeyPath<Form, Value>, edit: Self) -> Bool {
    field == edit.keyPath
  }
}

/// An action with the case `set(FieldEdit<Form>)`. Its view store's fields can be written, so in
/// SwiftUI `$form.name` is a binding. Each write dispatches that case.
public protocol FieldEditAction: Action {
  /// The state whose fields are edited or, in a ``WithShared``, its own part.
  associatedtype Form

  /// Makes the action for an edit.
  static func set(_ edit: FieldEdit<Form>) -> Self
}

extension ViewStore where ActionType: FieldEditAction {
  /// One field of a form. Setting it dispatches an edit.
  public subscript<Value: Equatable & Sendable>(
    dynamicMember field: any WritableKeyPath<State, Value> & Sendable
  ) -> Value where ActionType.Form == State {
    get { self[field] }
    set { dispatch(.set(FieldEdit(field, newValue)), writing: newValue, to: field) }
  }

  /// The same, for a form that reads a value of its parent's.
  public subscript<Own, Shared, Value: Equatable & Sendable>(
    dynamicMember field: any WritableKeyPath<Own, Value> & Sendable
  ) -> Value where State == WithShared<Own, Shared>, ActionType.Form == Own {
    get { self[(\State.own).appending(path: field)] }
    set {
      let path = (\State.own).appending(path: field)
      dispatch(.set(FieldEdit(field, newValue)), writing: newValue, to: path)
    }
  }
}
