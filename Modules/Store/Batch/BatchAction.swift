import Core

/// What can happen to a change of many users.
public enum BatchAction: Action, Equatable, Codable {
  /// Asks what a request would do.
  case planRequested(BatchRequest)
  /// It would do this.
  case planned(BatchPlan)
  /// The request was invalid, or the source could not be listed.
  case planFailed(ModelError)

  /// Asks to carry out the plan.
  case confirmed
  /// This many of its rows have been tried.
  case progressed(Int)
  /// No row is left to try.
  case finished(BatchOutcome)
  /// It stopped, since the source or the journal failed.
  case failed(ModelError)

  public func reduce(_ state: inout BatchState) {
    switch self {
    case .planRequested: (state.plan, state.outcome) = (.loading, .initialize)
    case .planned(let plan): state.plan = .result(plan)
    case .planFailed(let error): state.plan = .error(error)
    case .confirmed where state.canBegin: (state.outcome, state.tried) = (.loading, 0)
    case .confirmed: break
    case .progressed(let count): state.tried = count
    case .finished(let outcome): state.outcome = .result(outcome)
    case .failed(let error): state.outcome = .error(error)
    }
  }
}

extension MainAction {
  /// Asks for the plan of a change to these users, which the browser then carries out.
  package static func change(_ users: [UserModel], by changes: [FieldChange]?) -> MainAction {
    .batch(.planRequested(.chosen(users, changes)))
  }
}
