import Core

// These are for edits that are saved as part of the app's state. That is done a while after each
// change, so nobody knows which of them the server got, and none is sent again.

extension QueryEdits: Codable {
  /// Reads the failures. Each edit that was unanswered becomes one too, with the code `unknown`.
  public init(from decoder: any Decoder) throws {
    self.init()
    for shelf in try SavedEdits<Edit>(from: decoder).shelves {
      for failure in shelf.failures { contents.fail(failure.edit, with: failure.error) }
      contents.error = nil
      for item in shelf.pending { contents.fail(item.edit, with: nil) }
    }
  }

  /// Writes the edits and the failures, unless the middleware keeps them in a storage of its own.
  public func encode(to encoder: any Encoder) throws {
    try SavedEdits(contents.outbox == nil ? contents.shelves : []).encode(to: encoder)
  }
}

extension QueryEdits: Restorable {
  /// Takes in the failures of saved edits.
  public mutating func restore(_ saved: Self, initial: Self? = nil) {
    let error = error ?? saved.error
    for failure in saved.failures { contents.fail(failure.edit, with: failure.error) }
    contents.error = error
  }
}
