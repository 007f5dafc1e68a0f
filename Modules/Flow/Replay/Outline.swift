import Core

/// A value as a tree of lines, found by reflection. A line's parts are made only when asked for.
struct Outline {
  private let label: String?
  private let value: Any

  init(_ value: Any, label: String? = nil) {
    let mirror = Mirror(reflecting: value)
    self.value = mirror.displayStyle == .optional ? mirror.children.first?.value ?? value : value
    self.label = label
  }

  /// The label, and the value or, if it has parts, what kind of value it is.
  var line: String {
    let mirror = Mirror(reflecting: value)
    let id = (value as? any Identifiable).map { " \(render($0.id))" } ?? ""
    let text: String =
      switch mirror.displayStyle {
      case _ where !hasParts: render(value)
      case .enum: ".\(mirror.children.first?.label ?? "")"
      case .collection, .set, .dictionary: "[…]"
      case .tuple: "(…)"
      default: "\(mirror.subjectType)".prefix { $0 != "<" } + id
      }
    return ((label.map { "\($0): " } ?? "") + text).sanitized
  }

  var parts: [Outline] {
    guard hasParts else { return [] }
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .dictionary, .set:
      let parts = mirror.children.map { _, element in
        let entry = element as? (key: Any, value: Any)
        return Outline(entry?.value ?? element, label: entry.map { render($0.key) })
      }
      return parts.map { ($0.label ?? render($0.value), $0) }.sorted { $0.0 < $1.0 }.map(\.1)
    case .enum:
      return mirror.children.map { Outline($0.value) }
    default:
      return mirror.children.map { Outline($0.value, label: $0.label) }
    }
  }

  /// The lines of all that is inside, indented by depth.
  func lines(indent: String = "") -> [String] {
    parts.flatMap { [indent + $0.line] + $0.lines(indent: indent + "  ") }
  }

  /// Whether the two are known to be equal, without a look at their parts.
  func isSame(as other: Outline) -> Bool {
    func isEqual<Value: Equatable>(_ value: Value) -> Bool { value == other.value as? Value }
    guard label == other.label, let value = value as? any Equatable else { return false }
    return isEqual(value)
  }

  private var hasParts: Bool {
    let mirror = Mirror(reflecting: value)
    switch mirror.displayStyle {
    case .collection, .set, .dictionary: return !mirror.children.isEmpty
    // What describes itself, such as a date or an error, reads best as a whole.
    case _ where value is any CustomStringConvertible: return false
    case .enum: return mirror.children.contains { Outline($0.value).hasParts }
    default: return !mirror.children.isEmpty
    }
  }
}
