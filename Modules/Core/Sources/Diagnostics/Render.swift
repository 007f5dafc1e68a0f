#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A value on one line, as it would be written in Swift, without module names. Strings are quoted
/// and escaped, and a long collection is cut short.
package func render(_ value: Any) -> String { Renderer.brief.render(value) }

struct Renderer {
  static let brief: Renderer = Renderer(elementLimit: 5)
  static let whole: Renderer = Renderer(elementLimit: .max)

  private let elementLimit: Int

  func render(_ value: Any) -> String {
    if let text = value as? String { return text.debugDescription }
    // The descriptions of these two leave out their contents, and the fraction of a second.
    if elementLimit == .max, let data = value as? Data { return data.base64EncodedString() }
    if elementLimit == .max, let date = value as? Date { return "\(date.timeIntervalSince1970)" }
    let mirror = Mirror(reflecting: value)
    let children = mirror.children
    switch mirror.displayStyle {
    case .optional:
      return children.first.map { render($0.value) } ?? "nil"
    case .collection:
      return list(children.lazy.map { render($0.value) })
    case .set:
      return list(Part.keyedElements(of: mirror).lazy.map(\.key))
    case .dictionary:
      let entries = Part.keyedElements(of: mirror)
      return entries.isEmpty ? "[:]" : list(entries.lazy.map { "\($0.key): \(render($0.value))" })
    case .enum where !(value is any CustomStringConvertible):
      guard let payload = children.first, let name = payload.label else { return ".\(value)" }
      let isTuple = Mirror(reflecting: payload.value).displayStyle == .tuple
      return isTuple ? ".\(name)\(render(payload.value))" : ".\(name)(\(render(payload.value)))"
    case .tuple:
      return fields(children)
    case .struct where !(value is any CustomStringConvertible):
      return "\(mirror.subjectType)".prefix { $0 != "<" } + fields(children)
    default:
      return "\(value)"
    }
  }

  private func fields(_ children: Mirror.Children) -> String {
    let fields = children.map { label, value in
      guard let label, !label.hasPrefix(".") else { return render(value) }
      return "\(label): \(render(value))"
    }
    return "(\(fields.joined(separator: ", ")))"
  }

  private func list(_ items: some Collection<String>) -> String {
    let rest = items.count > elementLimit ? ["… \(items.count - elementLimit) more"] : []
    return "[\((Array(items.prefix(elementLimit)) + rest).joined(separator: ", "))]"
  }
}
