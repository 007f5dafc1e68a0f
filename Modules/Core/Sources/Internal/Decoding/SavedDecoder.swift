import Foundation

/// Decodes one saved value. It fills in the fields that the data lacks, and notes the keys that the
/// type does not read.
///
/// It fills in only where decoding would fail: a value is first decoded with no defaults, so that a
/// type's own `try?` still sees what is missing. `contains`, `allKeys` and `decodeIfPresent` see the
/// saved data alone, so nil stays nil and a deleted key stays deleted.
final class SavedDecoder: Decoder {
  /// What all the decoders of one value share.
  final class Findings {
    /// The slice in the initial state.
    let initial: Any
    var unread: [String] = []

    init(initial: Any) { self.initial = initial }
  }

  /// A field that the data lacks, and that nothing offers a default for.
  struct NoDefault: Error, CustomStringConvertible {
    let path: [any CodingKey]
    let type: Any.Type

    var description: String {
      // The type's name as its own module writes it.
      let parts = String(reflecting: type).split(separator: ".").dropFirst().filter {
        !$0.hasPrefix("(")
      }
      return "The saved state lacks \(describePath(path)), which has no default. Add "
        + "`extension \(parts.joined(separator: ".")): HasDefaults {}`, with an init() if it has none, or a migration."
    }
  }

  private let source: any Decoder
  private let findings: Findings
  private let parent: SavedDecoder?
  /// Its key in its parent, or nil for an element of a list.
  private let key: String?
  private var type: Any.Type
  private var object: KeyedDecodingContainer<AnyKey>?
  private var readKeys: [String] = []
  /// The decoders of nested containers, which are checked with this one.
  private var nested: [SavedDecoder] = []
  /// Whether this is the second attempt at the value, in which missing fields are filled in.
  private(set) var fillsIn: Bool

  init(_ source: any Decoder, _ findings: Findings, parent: SavedDecoder? = nil, key: String? = nil)
  {
    (self.source, self.findings, self.parent, self.key) = (source, findings, parent, key)
    (type, fillsIn) = (parent?.type ?? Never.self, parent?.fillsIn ?? true)
  }

  var codingPath: [any CodingKey] { source.codingPath }
  var userInfo: [CodingUserInfoKey: Any] { source.userInfo }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if isPlainValue(type) { return try source.singleValueContainer().decode(type) }
    self.type = type
    guard fillsIn else { return try attempt(type) }
    do {
      fillsIn = false
      defer { fillsIn = true }
      return try attempt(type)
    } catch DecodingError.keyNotFound {
      return try attempt(type)
    }
  }

  /// Decodes the value, and then notes what it left unread.
  func decodeWhole<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let value = try decode(type)
    noteUnread(of: value)
    return value
  }

  /// An attempt that fails counts for nothing, since the caller may try another type.
  private func attempt<Value: Decodable>(_ type: Value.Type) throws -> Value {
    let counts = (unread: findings.unread.count, read: readKeys.count, nested: nested.count)
    do {
      return try Value(from: self)
    } catch {
      findings.unread.removeSubrange(counts.unread...)
      readKeys.removeSubrange(counts.read...)
      forgetNested(from: counts.nested)
      throw error
    }
  }

  /// They hold this decoder in turn.
  private func forgetNested(from first: Int = 0) {
    for child in nested[first...] { child.forgetNested() }
    nested.removeSubrange(first...)
  }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let object = try object ?? source.container(keyedBy: AnyKey.self)
    self.object = object
    return KeyedDecodingContainer(SavedObject(saved: object, decoder: self))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    SavedList(saved: try source.unkeyedContainer(), decoder: self)
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func didRead(_ key: AnyKey) { readKeys.append(key.stringValue) }

  func child(_ source: any Decoder, key: String?) -> SavedDecoder {
    SavedDecoder(source, findings, parent: self, key: key)
  }

  /// A child whose caller decodes it, and gives no sign when it has done so.
  func nestedChild(_ source: any Decoder, key: String?) -> SavedDecoder {
    let child = child(source, key: key)
    nested.append(child)
    return child
  }

  /// The default of this value's own type, or else what the initial state has at the same path.
  func defaultValue<Value: Decodable>(for key: AnyKey) throws -> Value {
    for candidate in ownDefault + inheritedDefaults {
      guard let found = Fields.of(candidate)?[key.stringValue] else { continue }
      if let value = found as? Value { return value }
      // In a migration, the old field may have another type than today's.
      if let found = found as? any Encodable,
        let value = try? JSONDecoder.stable.decode(
          Value.self, from: JSONEncoder.stable.encode(found))
      {
        return value
      }
    }
    throw NoDefault(path: codingPath + [key], type: type)
  }

  /// It is made anew each time, since a default may be a new id.
  private var ownDefault: [Any] { (type as? any HasDefaults.Type).map { [$0.init()] } ?? [] }

  /// What the initial state has here, and then what the defaults of the types around it have.
  private var inheritedDefaults: [Any] {
    guard let parent else { return [findings.initial] }
    guard let key else {
      // An element borrows from no other. But an undo step is an earlier form of the value.
      guard let history = parent.parent, history.type is any HasHistory.Type else { return [] }
      return history.defaults(at: "value")
    }
    return parent.defaults(at: key)
  }

  private func defaults(at key: String) -> [Any] {
    (inheritedDefaults + ownDefault).compactMap { Fields.of($0)?[key] }
  }

  private func noteUnread(of value: @autoclosure () -> Any?) {
    if !nested.isEmpty {
      for child in exchange(&nested, with: []) {
        child.noteUnread(of: child.key.flatMap { value().flatMap(Fields.of)?[$0] })
      }
    }
    guard let object else { return }
    let read = readKeys.count > 16 ? Set(readKeys) : nil
    for key in object.allKeys
    where !(read?.contains(key.stringValue) ?? readKeys.contains(key.stringValue)) {
      // A null holds nothing to lose, and neither does a constant that the type itself writes.
      if (try? object.decodeNil(forKey: key)) != true,
        value().flatMap(Fields.of)?[key.stringValue] == nil
      {
        findings.unread.append(describePath(codingPath + [key]))
      }
    }
  }
}

extension SavedDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { (try? source.singleValueContainer().decodeNil()) == true }
}

private protocol HasHistory {}
extension Undoable: HasHistory {}

private let plainTypes: PerType<Bool> = PerType()

/// Whether JSON holds a type as one value with no fields. `JSONDecoder` has its own way with these.
func isPlainValue(_ type: Any.Type) -> Bool {
  type == String.self || type == Int.self
    || plainTypes.value(for: type) {
      [Bool.self, Date.self, Data.self, URL.self, Decimal.self, Secret.self].contains { $0 == type }
        || type is any BinaryInteger.Type || type is any BinaryFloatingPoint.Type
    }
}
