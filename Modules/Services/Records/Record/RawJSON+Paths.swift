import Services

/// Values at any depth. A step of a path is a key or, in an array, a position or ``mainElement``.
extension RawJSON {
  /// A value that is not an object with members.
  package struct Leaf: Sendable {
    /// The path, joined by dots.
    package var name: String
    package let parents: [String]
    package let key: String
    package let value: RawJSON

    package var path: [String] { parents + [key] }
  }

  /// The step to an array's element that is marked `primary`, or else to its first.
  package static let mainElement: String = "[]"

  /// An object's values, in order. Arrays, and objects more than eight deep, are not opened.
  package var leaves: [Leaf] {
    var leaves: [Leaf] = []
    if isObject { collect(into: &leaves, parents: [], prefix: "") }
    return leaves
  }

  package func value(at path: some Sequence<String>) -> RawJSON? {
    path.reduce(Optional(self)) { value, step in
      guard let value, value.isArray else { return value?[step] }
      return value.position(of: step).map { value[$0] }
    }
  }

  /// Sets a value, or with nil removes it. Returns false if a value of another type is in the way.
  @discardableResult
  package mutating func set(_ value: RawJSON?, at path: [String]) -> Bool {
    guard let step = path.first,
      isObject || (isArray && step == Self.mainElement)
        || (isArray && position(of: step) != nil)
    else { return false }
    var child = value
    if let next = path.dropFirst().first {
      child = self.value(at: [step]).flatMap { $0 == .null ? nil : $0 }
      if child == nil, value == nil { return true }
      child = child ?? (next == Self.mainElement ? RawJSON(elements: []) : .emptyObject)
      guard child?.set(value, at: Array(path.dropFirst())) == true else { return false }
      // An element such as `{"type": "work"}` says nothing once its value has gone, so it goes too.
      if value == nil, isArray, Set(child?.keys ?? []).isSubset(of: ["type", "primary"]) {
        child = nil
      }
    }
    switch (isArray ? position(of: step) : nil, child) {
    case _ where isObject: self[step] = child
    case (let position?, let child?): self[position] = child
    case (let position?, nil): remove(at: position)
    case (nil, let child?): insert(child, at: .max)
    case (nil, nil): break
    }
    return true
  }

  private func position(of step: String) -> Int? {
    let elements = members
    let position =
      step == Self.mainElement
      ? elements.firstIndex { $0.value["primary"]?.description == "true" } ?? 0 : Int(step)
    return position.flatMap { elements.indices.contains($0) ? $0 : nil }
  }

  private func collect(into leaves: inout [Leaf], parents: [String], prefix: String) {
    for item in items {
      let (key, value) = (key(of: item), RawJSON(valid: bytes[item.value]))
      let count = leaves.count
      if value.isObject, parents.count < 8 {
        value.collect(into: &leaves, parents: parents + [key], prefix: prefix + key + ".")
      }
      if leaves.count == count {
        leaves.append(Leaf(name: prefix + key, parents: parents, key: key, value: value))
      }
    }
  }
}
