/// One entry of a box.
@usableFromInline
enum Effect<ActionType: Action>: Sendable {
  @usableFromInline typealias Body = @Sendable (Dispatcher<ActionType>) async throws -> Void

  case send(ActionType, Origin)
  case task(Origin, isStream: Bool, Body)
  case cancel(AnyID)
  case dismiss(Origin)
  case group(Policy, AnyID, [Effect])
  /// The effects of a child. There is no tie if the child can be neither removed nor replaced.
  case scoped(ScopeID, Tie<ActionType.StateType>?, [Effect])
  case outliving([Effect])
}

/// How a group of effects gets along with the others of its id.
@usableFromInline
enum Policy: Sendable {
  case tag
  case delay(Duration)
  case throttle(Duration)
  case queue
  case share
}

/// The line that made an effect.
@usableFromInline
package struct Origin: Sendable, CustomStringConvertible {
  let file: StaticString
  let line: UInt

  @usableFromInline
  init(file: StaticString, line: UInt) { (self.file, self.line) = (file, line) }

  @usableFromInline package var description: String { "\(file):\(line)" }
}
