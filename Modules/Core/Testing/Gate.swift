import Core

/// Holds a fake service's replies until the test, or the explorer, lets each one through.
///
/// ```swift
/// func search(_ text: String) async throws -> [String] {
///   try await gate.wait(text)
///   return [text]
/// }
/// ```
public final class Gate: Sendable {
  private struct CallFailed: Error { let label: String }

  private let failure: (any Error)?
  private let ignoresCancellation: Bool
  private let calls: Locked<[(label: String, wait: Wait)]> = Locked([])

  /// Makes a gate.
  ///
  /// - Parameters:
  ///   - failure: An error that the explorer tries for each call, besides success.
  ///   - ignoresCancellation: Whether a cancelled call goes on waiting, as a reply that is already
  ///     on its way would. That is the harder case for a middleware, so it is the default.
  public init(failure: (any Error)? = nil, ignoresCancellation: Bool = true) {
    self.failure = failure
    self.ignoresCancellation = ignoresCancellation
  }

  /// The labels of the calls that are waiting, oldest first.
  public var waiting: [String] { calls.withLock { $0.filter(\.wait.isPending).map(\.label) } }

  /// Waits to be released. The label names this call in tests and in the explorer's story.
  public func wait(_ label: String = #function) async throws {
    try await hold(Wait.Call(label: label, stage: .whole, failure: failure))
  }

  /// Stands for a call that changes something on a server: it waits, and then does the work.
  ///
  /// The explorer tries it as done, as refused, and as done with the reply lost. The last two throw
  /// the gate's `failure` or, if it has none, an error of the gate's own. Other things may happen
  /// between the work and its reply. Under a ``TestStore`` one release lets the whole call through,
  /// and a release with an error refuses it. Under `.relaunch` the work may be done after the app that
  /// asked for it was killed.
  @discardableResult
  public nonisolated(nonsending) func call<Reply>(
    _ label: String = #function, _ work: nonisolated(nonsending) () async throws -> Reply
  ) async throws -> Reply {
    let failure = failure ?? CallFailed(label: label)
    let request = Wait.Call(label: label, stage: .request, failure: failure)
    guard let executor = EffectExecutor.current, executor.driver.options != nil else {
      try await hold(request)
      return try await work()
    }
    var refusal: (any Error)?
    let reply: Result<Reply, any Error> = await executor.driver.serve(for: executor) {
      do { try await hold(request) } catch {
        refusal = error
        return .failure(error)
      }
      do { return .success(try await work()) } catch { return .failure(error) }
    }
    if let refusal { throw refusal }
    try await hold(Wait.Call(label: label, stage: .reply, failure: failure))
    return try reply.get()
  }

  /// Releases the oldest call, or the oldest with a label, as a success or with an error.
  ///
  /// Under a ``TestStore``, all that follows has run when this returns. It fails the test if no
  /// such call is waiting.
  public func release(
    _ label: String? = nil, throwing error: (any Error)? = nil,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    let call = calls.withLock { $0.first { $0.wait.isPending && $0.label == label ?? $0.label } }
    guard let call else {
      return TestLine(fileID: fileID, filePath: filePath, line: line).fail(
        """
        No call\(label.map { " labelled \(render($0))" } ?? "") is waiting at this gate. \
        Waiting: \(render(waiting)). Send the action that makes the call first.
        """)
    }
    call.wait.resumeAndDrain(throwing: error)
  }

  private func hold(_ call: Wait.Call) async throws {
    if !ignoresCancellation { await EffectExecutor.stopIfSpinning() }
    let wait = Wait(.gate(call))
    calls.withLock { calls in
      calls.removeAll { !$0.wait.isPending }
      calls.append((call.label, wait))
    }
    try await wait.suspend(ignoringCancellation: ignoresCancellation)
  }
}
