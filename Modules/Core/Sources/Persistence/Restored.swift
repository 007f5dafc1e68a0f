/// What a ``Persistence`` has loaded, ready to be merged with what the user changed meanwhile.
public struct Restored<Slice: Codable & Equatable & Sendable>: StateValue, Codable {
  /// The saved slice, or nil if there is nothing to restore.
  public let saved: Slice?
  /// The slice as it was when the load began. What differs from it is the user's change.
  private let initial: Slice

  /// Makes one by hand, as for a test.
  public init(_ saved: Slice?, initial: Slice) { (self.saved, self.initial) = (saved, initial) }

  /// Makes the slice the saved one, but keeps what has been changed in it since the load began.
  ///
  /// It merges field by field and element by element. Where both changed one value, the user's is
  /// the later and wins. If that replaces more than a number or a flag, ``Persistence`` first sets a
  /// copy of the saved data aside, and says so.
  public func merge(into slice: inout Slice) {
    if let saved { slice = Merge().of(saved, slice, initial: initial) }
  }

  /// Whether merging into this slice would replace something saved that the user has not seen.
  func clashes(with slice: Slice) -> Bool {
    let merge = Merge()
    if let saved { _ = merge.of(saved, slice, initial: initial) }
    return merge.hasClash
  }
}
