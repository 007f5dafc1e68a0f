import Core
import Services
import Store

extension ModelError {
  /// Turns what an effect caught into a value that the state can hold.
  package init(caught error: any Error) {
    switch (error, (error as? ServiceError)?.kind) {
    case (let error as ModelError, _): self = error
    case (_, .notFound?): self.init(.notFound, "\(error)")
    case (_, .unauthorized?): self.init(.signInNeeded, "\(error)")
    default: self.init(nil, "\(error)")
    }
  }
}
