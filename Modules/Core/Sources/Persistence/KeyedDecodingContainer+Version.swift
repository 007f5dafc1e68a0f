extension KeyedDecodingContainer {
  /// Throws if the number at a key is above the newest version that a type can read. `name` begins
  /// the message. A ``Persistence`` then leaves the saved data in place, and fails with `newer`.
  public func refuseVersion(at key: Key, above newest: Int, of name: String) throws {
    let version = try decode(Int.self, forKey: key)
    do {
      try FileFormat(version: newest).refuseIfNewer(version: version, name: name)
    } catch {
      throw DecodingError.dataCorrupted(
        DecodingError.Context(
          codingPath: codingPath + [key], debugDescription: error.message,
          underlyingError: ModelError(message: error.message, code: "newer")))
    }
  }
}
