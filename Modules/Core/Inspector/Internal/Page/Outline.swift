import Core

/// A value as a tree of lines, found by reflection. A line's parts are made only when asked for.
package struct Outline {
  private let label: String?
  private let value: Reflection

  package init(_ value: Any, label: String? = nil) {
    let outer = Reflection(value)
    let wrapped = outer.kind == .optional ? outer.parts.first.map { Reflection($0.value) } : nil
    (self.value, self.label) = (wrapped ?? outer, label)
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
      return value.parts.map { Outline($0.value, label: value.kind == .enum ? nil : $0.label) }
    }
    return value.sortedEntries(keyText: render).map {
      Outline($0.value, label: value.kind == .set ? nil : $0.key)
    }
  }

  /// The lines of all that is inside, indented by depth.
  package func lines(indent: String = "") -> [String] {
    parts.flatMap { [indent + $0.line] + $0.lines(indent: indent + "  ") }
  }

  /// Whether the two are known to be equal, without a look at their parts.
  func isSame(as other: Outline) -> Bool {
    label == other.label && (value.value as? any Equatable)?.isEqual(to: other.value.value) == true
  }

  private var hasParts: Bool {
    guard !value.describesItself else { return false }
    return value.parts.contains { value.kind != .enum || Outline($0.value).hasParts }
  }
}
