/// The `.send` actions that follow from one action, in order. It cuts off a chain that never ends.
struct SendChain<ActionType: Action> {
  struct Link: Sendable {
    let action: ActionType
    let origin: SourceLine
    /// The number of the action that it answers, if the store has a listener.
    let cause: Int
    /// Whoever takes the link from the chain must release its owner.
    let owner: Owner
  }

  /// Actions cannot be compared, so only its length tells an endless chain from a long one.
  var limit: Int = 1 << 20
  private let linksToShow: Int = 6
  private var links: Queue<Link> = Queue()
  private var length: Int = 0
  private var lastLinks: [Link] = []

  mutating func append(_ link: Link) {
    link.owner.retain()
    links.append(link)
  }

  /// The next link, or nil when the chain is over. Past the limit it drops the rest and throws.
  mutating func next() throws(Problem) -> Link? {
    guard let link = links.popFirst() else {
      (length, lastLinks) = (0, [])
      return nil
    }
    length += 1
    if length > limit - linksToShow { lastLinks.append(link) }
    guard length > limit else { return link }
    link.owner.release()
    while let rest = links.popFirst() { rest.owner.release() }
    defer { (links, length, lastLinks) = (Queue(), 0, []) }
    throw .endlessChain(lastLinks.map { render($0.action) }, length: limit, at: link.origin)
  }
}
