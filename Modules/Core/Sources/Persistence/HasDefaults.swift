/// A saved type that offers its defaults. A field that the saved data lacks takes the value that it
/// has in `init()`, wherever the type is in the slice, and in a migration too.
public protocol HasDefaults: Codable, SendableMetatype {
  /// Makes a value whose every field has its default.
  init()
}
