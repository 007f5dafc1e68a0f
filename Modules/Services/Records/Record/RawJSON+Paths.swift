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

  /// The step to an array's element that is marked `primary`, or else is for work, or else is the
  /// first that is no fax or pager.
  package static let mainElement: String = "[]"

  /// An object's values, in order. Arrays, and objects more than eight deep, are not opened.
  package var leaves: [Leaf] {
    var leaves: [Leaf] = []
    if isObject { collect(into: &leaves, parents: [], prefix: "") }
    return leaves
  }

  package func value(at path: some Sequence<String>) -> RawJSON? {
    var (value, isElement) = (Optional(self), false)
    for step in path {
      guard let outer = value else { break }
      if outer.isArray {
        value = outer.position(of: step).map { outer[$0] }
      } else if isElement, step == "value", outer.text != nil {
        continue
      } else {
        value = outer[isElement ? outer.key(like: step) : step]
      }
      isElement = outer.isArray
    }
    return value
  }

  /// Sets a value, or with nil removes it. Returns false if a value of another type is in the way.
  @discardableResult
  package mutating func set(_ value: RawJSON?, at path: [String]) -> Bool {
    guard let step = path.first,
      isObject || (isArray && step == Self.mainElement)
        || (isArray && position(of: step) != nil)
    else { return false }
    var (child, rest) = (value, Array(path.dropFirst()))
    // A list may hold plain texts, where `{"value": …}` is usual.
    if isArray, rest == ["value"], self.value(at: [step])?.text != nil { rest = [] }
    if let next = rest.first {
      child = self.value(at: [step]).flatMap { $0 == .null ? nil : $0 }
      if child == nil, value == nil { return true }
      if isArray, let child { rest[0] = child.key(like: next) }
      child = child ?? (next == Self.mainElement ? RawJSON(elements: []) : .emptyObject)
      guard child?.set(value, at: rest) == true else { return false }
      // An element such as `{"type": "work"}` says nothing once its value has gone, so it goes too.
      if value == nil, isArray,
        Set(child?.keys.map(\.foldedKey) ?? []).isSubset(of: ["type", "primary"])
      {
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
    let elements = members.map(\.value)
    guard step == Self.mainElement else {
      return Int(step).flatMap { elements.indices.contains($0) ? $0 : nil }
    }
    let read = { (key: String) in elements.map { $0[$0.key(like: key)]?.reading?.text.lowercased() }
    }
    let types = read("type")
    return read("primary").firstIndex(of: "true") ?? types.firstIndex(of: "work")
      ?? types.firstIndex { $0?.hasSuffix("fax") != true && $0 != "pager" }
  }

  /// An element's key as it is spelled there. SCIM's names match in any case.
  private func key(like name: String) -> String {
    let keys = keys
    return keys.contains(name) ? name : keys.first { $0.lowercased() == name.lowercased() } ?? name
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
