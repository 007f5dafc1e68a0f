import Core

extension TestStore {
  /// Checks that the middleware of a child that is tested alone has returned `Box.dismiss`.
  ///
  /// At that moment the store cancelled the effects that a parent would have, which is all but those
  /// with `outlivingScope()`.
  public func receiveDismiss(
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line
  ) {
    checker.receiveDismiss(at: TestLine(fileID: fileID, filePath: filePath, line: line))
  }

  /// Checks the next action that an effect or a `.send` dispatched, and the state after it.
  /// In relaxed mode it skips to the first action that matches.
  public func receive(
    _ action: ActionType,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
    change: (inout State) -> Void = { _ in }
  ) where ActionType: Equatable {
    let line = TestLine(fileID: fileID, filePath: filePath, line: line)
    checker.receive(render(action), at: line, setbacks: setbacks, change: change) {
      Difference.between(action, $0).lines
    }
  }

  /// Receives an action that is not Equatable, or of which only a part matters.
  public func receive(
    where isMatch: (ActionType) -> Bool,
    fileID: StaticString = #fileID, filePath: StaticString = #filePath, line: UInt = #line,
    change: (inout State) -> Void = { _ in }
  ) {
    let line = TestLine(fileID: fileID, filePath: filePath, line: line)
    checker.receive("a matching action", at: line, setbacks: setbacks, change: change) {
      isMatch($0) ? [] : ["  \(render($0))"]
    }
  }

}
