/// One level of a value of any type: what kind of value it is, and what its parts are.
///
/// Whatever prints, compares, measures or outlines a value takes it apart through this.
package struct Reflection {
  package typealias Entry = (key: String, value: Any)

  package let value: Any
  private let mirror: Mirror

  package init(_ value: Any) { (self.value, mirror) = (value, Mirror(reflecting: value)) }

  package var kind: Mirror.DisplayStyle? { mirror.displayStyle }

  package var isCollection: Bool { kind == .collection || kind == .set || kind == .dictionary }

  /// Whether it has a description of its own, as a date or a URL has. It then reads best as a whole.
  package var describesItself: Bool { !isCollection && value is any CustomStringConvertible }

  /// The type's name, without its generic arguments.
  package var typeName: String { String("\(type)".prefix { $0 != "<" }) }

  var type: Any.Type { mirror.subjectType }

  /// The fields, the elements, or the one payload of an enum's case or an optional.
  package var parts: Mirror.Children { mirror.children }

  /// The parts, after those that an object has from its superclasses.
  var partsWithInherited: Mirror.Children {
    guard mirror.superclassMirror != nil else { return parts }
    return AnyCollection(
      sequence(first: mirror, next: \.superclassMirror).reversed().flatMap(\.children))
  }

  /// The entries of a dictionary or the elements of a set, sorted by the text of their keys, so
  /// that their order is the same in every run. An element of a set is its own key.
  package func sortedEntries(keyText: (Any) -> String) -> [Entry] {
    let entries = parts.map { _, part -> Entry in
      let pair = kind == .dictionary ? part as? (key: Any, value: Any) : nil
      return (keyText(pair?.key ?? part), pair?.value ?? part)
    }
    return entries.sorted { $0.key < $1.key }
  }
}
