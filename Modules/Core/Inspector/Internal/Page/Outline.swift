import Core

/// A value as a tree of lines, found by reflection. A line's parts are made only when asked for.
struct Outline {
  /// A value at this depth takes one line, since neither the stack nor JSON nests without end.
  private static let depthLimit: Int = 64

  private let label: String?
  private let value: Reflection
  /// The values around this one: the identity of each object, and nil for any other.
  private let ancestors: [ObjectIdentifier?]

  init(_ value: Any) { self.init(value, label: nil, ancestors: []) }

  private init(_ value: Any, label: String?, ancestors: [ObjectIdentifier?]) {
    let outer = Reflection((value as? any Summarized)?.summary ?? value)
    let wrapped = outer.kind == .optional ? outer.parts.first.map { Reflection($0.value) } : nil
    (self.value, self.label, self.ancestors) = (wrapped ?? outer, label, ancestors)
  }

  /// The label, and the value or, if it has parts, what kind of value it is.
  var line: String {
    let id = (value.value as? any Identifiable).map { " \(render($0.id))" } ?? ""
    let text: String =
      switch value.kind {
      case _ where !hasParts: render(value.value)
      case _ where value.isCollection: "[…]"
      case .enum: ".\(value.parts.first?.label ?? "")"
      case .tuple: "(…)"
      default: value.typeName + id
      }
    return ((label.map { "\($0): " } ?? "") + text).printable
  }

  var parts: [Outline] {
    guard hasParts else { return [] }
    guard value.kind == .dictionary || value.kind == .set else {
      return value.parts.map { part($0.value, label: value.kind == .enum ? nil : $0.label) }
    }
    return value.sortedEntries(keyText: render).map {
      part($0.value, label: value.kind == .set ? nil : $0.key)
    }
  }

  /// The lines of all that is inside, indented by depth.
  func lines(indent: String = "") -> [String] {
    parts.flatMap { [indent + $0.line] + $0.lines(indent: indent + "  ") }
  }

  /// Whether the two are known to be equal, without a look at their parts.
  func isSame(as other: Outline) -> Bool {
    label == other.label && (value.value as? any Equatable)?.isEqual(to: other.value.value) == true
  }

  private var identity: ObjectIdentifier? {
    value.kind == .class ? ObjectIdentifier(value.value as AnyObject) : nil
  }

  private func part(_ value: Any, label: String? = nil) -> Outline {
    Outline(value, label: label, ancestors: ancestors + [identity])
  }

  private var hasParts: Bool {
    guard !value.describesItself, ancestors.count < Self.depthLimit else { return false }
    if let identity, ancestors.contains(identity) { return false }
    return value.parts.contains { value.kind != .enum || part($0.value).hasParts }
  }
}
