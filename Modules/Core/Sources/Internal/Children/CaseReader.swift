import Synchronization

// Reads the payload of an enum's case, given only the case's constructor. It is what lets a scope
// leave out `extract:`, and it is the one place where Core reads the runtime's own records. Mirror
// does the same in 3,400 ns, against 29 ns here and 13 ns for a closure.
//
// The records are part of Swift's stable ABI (docs/ABI/TypeMetadata.rst, and ValueWitness.def and
// Records.h in the compiler's repository):
//
//   metadata      word -1: the value witnesses. 0: the kind, 0x201 for an enum. 1: the descriptor.
//                 2...: the generic arguments. A tuple is kind 0x301, and its words are the count,
//                 the labels, and then a type and an offset for each element.
//   witnesses     eight functions, size and stride, 32 bits of flags and 32 more, and then an enum's
//                 getEnumTag, destructiveProjectEnumData and destructiveInjectEnumTag.
//   descriptor    byte 16: a relative pointer to the list of cases.
//   list          byte 10: the size of a record. 12: their number. 16...: the records, by tag.
//   record        byte 0: flags, the lowest for `indirect`. 4: a relative pointer to the payload's
//                 mangled type, or 0.
//
// Where pointers are signed, the witnesses cannot be called like this, and Mirror is used.

/// The reverse of a case's constructor.
@usableFromInline
package struct CaseReader<Root, Value>: Sendable {
  @usableFromInline let constructor: @Sendable (Value) -> Root
  /// Nil where Mirror is used.
  @usableFromInline let tag: EnumTag?

  /// Stops the program unless `Root` is an enum with a case that is declared to hold a `Value`.
  @usableFromInline
  init(_ constructor: @escaping @Sendable (Value) -> Root, at origin: SourceLine) {
    self.constructor = constructor
    #if _ptrauth(_arm64e)
      tag = nil
    #else
      tag = EnumTag(of: Root.self, holding: Value.self, at: origin)
    #endif
  }

  @inlinable
  func embed(_ value: Value) -> Root {
    let root = constructor(value)
    tag?.learn(from: root)
    return root
  }

  @inlinable
  func extract(_ root: Root) -> Value? {
    guard let tag else { return Self.extractByMirror(root, constructor) }
    let found = tag.read(from: root)
    if tag.own == nil, tag.isCandidate(found) { _ = embed(tag.payload(of: root, tag: found)) }
    return found == tag.own ? .some(tag.payload(of: root, tag: found)) : .none
  }

  /// Whether `extract` would give anything.
  @inlinable
  func matches(_ root: Root) -> Bool {
    if let tag, let own = tag.own { tag.read(from: root) == own } else { extract(root) != nil }
  }

  @usableFromInline
  package static func extractByMirror(_ root: Root, _ constructor: (Value) -> Root) -> Value? {
    guard let (name, payload) = Mirror(reflecting: root).children.first else { return nil }
    // A payload with a label is a tuple of one.
    let inner = Mirror(reflecting: payload)
    let isLabelled = inner.displayStyle == .tuple && inner.children.count == 1
    guard let value = (isLabelled ? inner.children.first?.value : payload).flatMap({ $0 as? Value })
    else { return nil }
    return Mirror(reflecting: constructor(value)).children.first?.label == name ? value : nil
  }
}

/// Which case of an enum a constructor makes.
///
/// A constructor shows that only when it is called, which takes a payload. So the tag is learned
/// from the first value of any case that holds one. It is Sendable because the records never change.
@usableFromInline
final class EnumTag: @unchecked Sendable {
  @usableFromInline typealias Address = UnsafeRawPointer

  @usableFromInline let metadata: Address
  @usableFromInline let getTag: @convention(c) (Address, Address) -> UInt32
  @usableFromInline let project: @convention(c) (Address, Address) -> Void
  @usableFromInline let inject: @convention(c) (Address, UInt32, Address) -> Void
  /// For each tag whose case is declared to hold the payload, whether that case is indirect.
  @usableFromInline let isIndirect: [Bool?]
  @usableFromInline let learned: Atomic<UInt32> = Atomic(.max)
  /// The cases of the other children of one parent.
  let siblings: Locked<[EnumTag]> = Locked([])
  private let (type, origin): (Any.Type, SourceLine)

  init(of type: Any.Type, holding payload: Any.Type, at origin: SourceLine) {
    let (word, metadata) = (MemoryLayout<Int>.size, unsafeBitCast(type, to: Address.self))
    let payloads = metadata.load(as: Int.self) == 0x201 ? Self.payloads(of: metadata) : []
    isIndirect = payloads.map {
      $0.type.map(Self.elements) == Self.elements(of: payload) ? $0.isIndirect : nil
    }
    guard isIndirect.contains(where: { $0 != nil }) else {
      origin.stop(
        "\(type) has no case that holds exactly \(payload). Pass such a case, or add `extract:`.")
    }
    let witnesses = (metadata - word).load(as: Address.self) + 10 * word + 8
    func witness<Function>(_ index: Int) -> Function {
      (witnesses + index * word).load(as: Function.self)
    }
    (getTag, project, inject) = (witness(0), witness(1), witness(2))
    (self.metadata, self.type, self.origin) = (metadata, type, origin)
  }

  @inlinable var own: UInt32? {
    let tag = learned.load(ordering: .relaxed)
    return tag == .max ? nil : tag
  }

  @inlinable
  func isCandidate(_ tag: UInt32) -> Bool { isIndirect[Int(tag)] != nil }

  @inlinable
  func read<Root>(from root: Root) -> UInt32 {
    withUnsafePointer(to: root) { getTag($0, metadata) }
  }

  /// Projecting clears the tag's bits from the payload, so it is done on a copy, and undone.
  @inlinable
  func payload<Root, Value>(of root: Root, tag: UInt32) -> Value {
    var copy = root
    return withUnsafeMutablePointer(to: &copy) { pointer in
      var address = Address(pointer)
      project(address, metadata)
      defer { inject(pointer, tag, metadata) }
      if isIndirect[Int(tag)] == true {
        // The payload is in a box, after the two words that every object begins with.
        address = (address.load(as: Address.self) + 2 * MemoryLayout<Int>.size).alignedUp(
          for: Value.self)
      }
      return address.assumingMemoryBound(to: Value.self).pointee
    }
  }

  /// Takes note of what the constructor made.
  @inlinable
  func learn<Root>(from root: Root) {
    let tag = read(from: root)
    if tag != own { learn(tag) }
  }

  @usableFromInline
  func learn(_ tag: UInt32) {
    let earlier = learned.exchange(tag, ordering: .sequentiallyConsistent)
    guard isCandidate(tag), earlier == .max || earlier == tag else {
      origin.stop("This function is not one plain case of \(type). Pass a case, or add `extract:`.")
    }
    guard let twin = siblings.withLock({ $0.first { $0.own == tag } }) else { return }
    origin.stop(
      """
      Two children of \(type) use one case: this one, and that at \(twin.origin). Give each a case \
      of its own, and a `let` of its own, since the compiler gives all in one `let` the first case.
      """)
  }

  private static func payloads(of metadata: Address) -> [(type: Any.Type?, isIndirect: Bool)] {
    func target(ofRelative pointer: Address) -> Address? {
      let distance = Int(pointer.load(as: Int32.self))
      return distance == 0 ? nil : pointer + distance
    }
    let word = MemoryLayout<Int>.size
    let descriptor = (metadata + word).load(as: Address.self)
    guard let list = target(ofRelative: descriptor + 16) else { return [] }
    return (0..<Int((list + 12).load(as: UInt32.self))).map { tag in
      let record = list + 16 + tag * Int((list + 10).load(as: UInt16.self))
      guard let name = target(ofRelative: record + 4)?.assumingMemoryBound(to: UInt8.self) else {
        return (nil, false)
      }
      // The name ends at a zero, but a reference inside it may hold one. A byte below 0x18 begins a
      // relative reference, and one below 0x20 an absolute one.
      var length = 0
      while name[length] != 0 {
        length += 1 + (name[length] < 0x18 ? 4 : name[length] < 0x20 ? word : 0)
      }
      let type = _getTypeByMangledNameInContext(
        name, UInt(length), genericContext: descriptor, genericArguments: metadata + 2 * word)
      return (type, record.load(as: UInt32.self) & 1 == 1)
    }
  }

  /// A tuple's types without their labels, or any other type alone.
  private static func elements(of type: Any.Type) -> [Int] {
    let words = unsafeBitCast(type, to: UnsafePointer<Int>.self)
    return words[0] == 0x301 ? (0..<words[1]).map { words[3 + 2 * $0] } : [Int(bitPattern: words)]
  }
}
