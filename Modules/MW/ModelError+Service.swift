import Core
import Services
import Store

extension ModelError {
  /// Turns what an effect caught into a value that the state can hold.
  package init(caught error: any Error) {
    let failure = error as? ServiceError
    let code: ErrorCode? =
      switch failure?.kind {
      case .notFound: .notFound
      case .unauthorized: .signInNeeded
      default: nil
      }
    self = error as? ModelError ?? ModelError(code, because: failure?.cause, "\(error)")
  }
}
