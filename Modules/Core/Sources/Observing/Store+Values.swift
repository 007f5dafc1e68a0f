extension Store {
  /// The selected value and its changes, for one loop to read.
  ///
  /// A slow loop skips to the latest value. The sequence ends when the store is released.
  public func values<Value: Equatable & Sendable>(
    _ selector: @escaping @Sendable (State) -> Value
  ) -> some AsyncSequence<Value, Never> & Sendable {
    let (stream, continuation) = AsyncStream<Value>.makeStream(bufferingPolicy: .bufferingNewest(1))
    let finisher = StreamFinisher(continuation: continuation)
    let subscription = subscribe(selector) { finisher.continuation.yield($0) }
    continuation.onTermination = { _ in subscription.cancel() }
    // Skipping a value can leave two equal ones side by side.
    let last = Locked<Value?>(nil)
    return stream.filter { value in
      last.withLock { last in
        defer { last = value }
        return last.map { !isSame($0, value) } ?? true
      }
    }
  }
}

/// Ends a stream when the store lets go of the subscriber that feeds it.
private final class StreamFinisher<Value: Sendable>: Sendable {
  let continuation: AsyncStream<Value>.Continuation

  init(continuation: AsyncStream<Value>.Continuation) { self.continuation = continuation }

  deinit { StoreLock.whenUnlocked(continuation.finish) }
}
