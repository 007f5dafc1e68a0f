import Services

extension RawJSON {
  /// The record without its passwords, to be journaled or shown. A password stays only if `held`,
  /// the record that the source returned, has one at the same path.
  package func withoutPassword(unlessIn held: RawJSON = .emptyObject) -> RawJSON {
    var record = self
    for leaf in leaves where Self.isPassword(leaf.name) {
      if held.value(at: leaf.path) == nil { record.set(nil, at: leaf.path) }
    }
    return record
  }

  /// The passwords that the record holds.
  package var passwords: [String] {
    leaves.filter { Self.isPassword($0.name) }.compactMap(\.value.text)
  }

  private static func isPassword(_ name: String) -> Bool {
    name.foldedKey.split(separator: ".").contains("password")
  }
}
