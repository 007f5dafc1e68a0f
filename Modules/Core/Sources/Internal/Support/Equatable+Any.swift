extension Equatable {
  /// Whether a value of any type is of this type, and `==` to this one.
  package func isEqual(to other: Any) -> Bool { self == other as? Self }

  /// The same, but by `isSame`, for which NaN equals NaN.
  func isSameValue(as other: Any) -> Bool { (other as? Self).map { isSame(self, $0) } ?? false }
}
