import Core
import CoreFiles
import Foundation
import Testing

@Suite(.timeLimit(.minutes(1))) struct KeepAwakeTests {
  @Test(arguments: [false, true]) func theActivityEndsAtTheReleaseOrWhenTimeIsUp(expires: Bool)
    async
  {
    let (events, continuation) = AsyncStream<String>.makeStream()
    var expire: @Sendable () -> Void = {}
    var awake: KeepAwake? = KeepAwake { block in
      expire = { block(true) }
      Thread.detachNewThread {
        continuation.yield("began")
        block(false)
        continuation.yield("ended")
      }
    }
    var next = events.makeAsyncIterator()
    #expect(await next.next() == "began")
    continuation.yield("working")
    if expires { expire() } else { awake = nil }
    #expect(await [next.next(), next.next()] == ["working", "ended"])
    withExtendedLifetime(awake) {}
  }
}
