/// How a slot's children's actions travel in their parent's.
@usableFromInline
struct ChildActions<Parent: Action, Child: Action>: Sendable {
  @usableFromInline let embed: @Sendable (ChildKey?, Child) -> Parent
  @usableFromInline let extract: @Sendable (Parent) -> (ChildKey?, Child)?
  /// Whether `extract` would give anything. It is quicker.
  @usableFromInline let takes: @Sendable (Parent) -> Bool
  /// The parent's action that removes a child.
  @usableFromInline let dismiss: @Sendable (ChildKey?) -> Parent?
  /// The parent's case, if Core reads it in place of an `extract`.
  @usableFromInline let tag: EnumTag?
  @usableFromInline let origin: SourceLine

  @inlinable
  init(
    _ embed: @escaping @Sendable (Child) -> Parent, _ extract: (@Sendable (Parent) -> Child?)?,
    dismiss: Parent?, _ file: StaticString, _ line: UInt
  ) {
    (origin, self.dismiss) = (SourceLine(file: file, line: line), { _ in dismiss })
    if let extract {
      (self.embed, self.extract, tag) = ({ embed($1) }, { extract($0).map { (nil, $0) } }, nil)
      takes = { extract($0) != nil }
    } else {
      let reader = CaseReader(embed, at: origin)
      (self.embed, tag) = ({ reader.embed($1) }, reader.tag)
      self.extract = { reader.extract($0).map { (nil, $0) } }
      takes = { reader.matches($0) }
    }
  }

  @inlinable
  init<Key: Hashable & Sendable>(
    keyed embed: @escaping @Sendable (Key, Child) -> Parent,
    _ extract: (@Sendable (Parent) -> (Key, Child)?)?, dismiss: (@Sendable (Key) -> Parent)?,
    _ file: StaticString, _ line: UInt
  ) {
    let origin = SourceLine(file: file, line: line)
    let reader =
      extract == nil ? CaseReader<Parent, (Key, Child)>({ embed($0.0, $0.1) }, at: origin) : nil
    (self.origin, tag) = (origin, reader?.tag)
    self.dismiss = { ($0?.value as? Key).flatMap { dismiss?($0) } }
    self.extract = { (reader?.extract($0) ?? extract?($0)).map { (ChildKey($0), $1) } }
    takes = { reader?.matches($0) ?? (extract?($0) != nil) }
    self.embed = { key, action in
      guard let key = key?.value as? Key else { preconditionFailure("A keyed child has a key.") }
      return reader?.embed((key, action)) ?? embed(key, action)
    }
  }
}
