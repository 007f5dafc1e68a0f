/// Built for library evolution, so a client does not know the size of these, or the order of the cases.
public struct Opaque: Equatable, Sendable {
  private let text: String

  public init(_ text: String) { self.text = text }
}

public enum Evolving: Sendable {
  case plain
  case first(Opaque)
  case text(String)
  case second(Opaque)
  indirect case boxed(Opaque)
}
