/// One case of an enum of screens, by which a reducer edits it in place.
///
/// ```swift
/// let editorCase = EnumCase(Screen.editor)
///
/// state.sheet[case: editorCase]?.text = ""
/// ```
///
/// It is an object so that it can stand in a key path, whose arguments must be Hashable. It is equal
/// only to itself, so keep it in a `let`.
public final class EnumCase<Enum, Value>: Hashable, Sendable {
  @usableFromInline let embed: @Sendable (Value) -> Enum
  @usableFromInline let extract: @Sendable (Enum) -> Value?

  /// Names a case. `extract` gives its value, or nil for another case.
  public init(
    _ embed: @escaping @Sendable (Value) -> Enum, extract: @escaping @Sendable (Enum) -> Value?
  ) {
    (self.embed, self.extract) = (embed, extract)
  }

  /// Names a case by its constructor alone. Anything but a case that holds a `Value` stops the program.
  @inlinable
  public convenience init(
    _ embed: @escaping @Sendable (Value) -> Enum, file: StaticString = #fileID, line: UInt = #line
  ) where Value: Equatable & SendableMetatype {
    let reader = CaseReader(embed, at: SourceLine(file: file, line: line))
    self.init({ reader.embed($0) }, extract: { reader.extract($0) })
  }

  /// Whether both are the same object.
  public static func == (left: EnumCase, right: EnumCase) -> Bool { left === right }

  /// Hashes the object's identity.
  public func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }

  /// Changes the value if the enum is this case. The enum lets go of the value meanwhile, so that
  /// its collections are not copied.
  @inlinable
  func edit(_ whole: inout Enum, _ change: (inout Value) -> Void) {
    guard var value = extract(whole) else { return }
    _ = consume whole
    change(&value)
    whole = embed(value)
  }
}

extension Optional {
  /// The value of one case, edited in place, or nil if the enum is absent or is another case.
  ///
  /// Setting a value makes the enum that case. Setting nil removes the enum if it is that case.
  @inlinable
  public subscript<Value>(case enumCase: EnumCase<Wrapped, Value>) -> Value? {
    get { flatMap(enumCase.extract) }
    _modify {
      var value = flatMap(enumCase.extract)
      // The enum lets go of the value while it is edited, so that its collections are not copied.
      if case .some = value { self = nil }
      defer { if let value { self = enumCase.embed(value) } }
      yield &value
    }
  }
}

extension StateValue {
  /// The value of one case of an enum that is not optional, or nil if it is another case.
  ///
  /// Setting a value makes the enum that case, and setting nil does nothing. The enum therefore keeps
  /// its value during an edit, and an array that is edited in it is copied.
  @inlinable
  public subscript<Value>(case enumCase: EnumCase<Self, Value>) -> Value? {
    get { enumCase.extract(self) }
    set { if let newValue { self = enumCase.embed(newValue) } }
  }
}
