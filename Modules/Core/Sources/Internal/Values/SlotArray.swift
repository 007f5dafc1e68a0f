/// An array with gaps, whose copies share all that they have not changed.
///
/// The slots lie in pages, and the pages in chapters. Writing to one of two copies duplicates one
/// page, one chapter and the list of chapters, so it costs about the same at any size.
@usableFromInline
struct SlotArray<Element> {
  @usableFromInline typealias Page = [Element?]

  @inlinable static var pageSize: Int { 64 }
  @inlinable static var chapterSize: Int { 128 * pageSize }

  @usableFromInline var chapters: [[Page]] = []
  /// The number of slots, gaps included.
  @usableFromInline var count: Int = 0

  @inlinable
  init(gaps: Int = 0) { for _ in 0..<gaps { append(nil) } }

  @inlinable
  subscript(slot: Int) -> Element? {
    get { chapters[slot / Self.chapterSize][Self.page(of: slot)][slot % Self.pageSize] }
    _modify { yield &chapters[slot / Self.chapterSize][Self.page(of: slot)][slot % Self.pageSize] }
  }

  @inlinable
  mutating func append(_ element: Element?) {
    let chapter = count / Self.chapterSize
    if count.isMultiple(of: Self.chapterSize) { chapters.append([]) }
    if count.isMultiple(of: Self.pageSize) {
      chapters[chapter].append([])
      if count > 0 { chapters[chapter][Self.page(of: count)].reserveCapacity(Self.pageSize) }
    }
    chapters[chapter][Self.page(of: count)].append(element)
    count += 1
  }

  /// The elements without the gaps.
  @inlinable
  func makeIterator() -> some IteratorProtocol<Element> {
    chapters.joined().joined().lazy.compactMap { $0 }.makeIterator()
  }

  /// Offers both arrays' contents of each slot outside the pages that they share, in order, until
  /// `isWanted` accepts one. A slot past the end of an array counts as a gap.
  @inlinable @discardableResult
  func firstUnsharedSlot(with other: Self, where isWanted: (Element?, Element?) -> Bool) -> Int? {
    guard !chapters.sharesStorage(with: other.chapters) else { return nil }
    for chapter in 0..<max(chapters.count, other.chapters.count) {
      let (myPages, otherPages) = (chapters.at(chapter, or: []), other.chapters.at(chapter, or: []))
      guard !myPages.sharesStorage(with: otherPages) else { continue }
      for page in 0..<max(myPages.count, otherPages.count) {
        let (mine, others) = (myPages.at(page, or: []), otherPages.at(page, or: []))
        guard !mine.sharesStorage(with: others) else { continue }
        for offset in 0..<max(mine.count, others.count)
        where isWanted(mine.at(offset, or: nil), others.at(offset, or: nil)) {
          return chapter * Self.chapterSize + page * Self.pageSize + offset
        }
      }
    }
    return nil
  }

  @inlinable
  static func page(of slot: Int) -> Int { slot % chapterSize / pageSize }
}

extension SlotArray where Element: Equatable {
  /// Whether both hold the same elements in the same order, wherever their gaps are.
  @inlinable
  func hasSameElements(as other: Self) -> Bool {
    guard let first = firstUnsharedSlot(with: other, where: { !isSame($0, $1) }) else {
      return true
    }
    let mine = stride(from: first, to: count, by: 1).lazy.compactMap { self[$0] }
    let others = stride(from: first, to: other.count, by: 1).lazy.compactMap { other[$0] }
    return mine.elementsEqual(others, by: isSame)
  }
}

extension SlotArray: Sendable where Element: Sendable {}

extension Array {
  @inlinable
  func at(_ index: Int, or fallback: Element) -> Element { index < count ? self[index] : fallback }

  /// Whether one is an unchanged copy of the other. The addresses are compared, never followed.
  @inlinable
  func sharesStorage(with other: Self) -> Bool {
    withUnsafeBufferPointer { mine in
      other.withUnsafeBufferPointer { mine.baseAddress == $0.baseAddress }
    }
  }
}
