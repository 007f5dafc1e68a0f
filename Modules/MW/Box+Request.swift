import Core

extension Box {
  /// An effect that ends in one action: the one that `work` returns or, if it throws, `failure`'s.
  static func request(
    orElse failure: @escaping @Sendable (ModelError) -> ActionType,
    file: StaticString = #fileID, line: UInt = #line,
    _ work: @escaping @Sendable (Dispatcher<ActionType>) async throws -> ActionType
  ) -> Box {
    throwTask(file: file, line: line) { dispatcher in
      dispatcher(try await work(dispatcher))
    } catchError: { dispatcher, error in
      dispatcher(failure(ModelError(caught: error)))
    }
  }
}
