import Core
import Services
import Store

extension ModelError {
  /// Turns what an effect caught into a value that the state can hold.
  package init(caught error: any Error) {
    let failure = error as? ServiceError
    switch (error, failure?.kind, failure?.cause) {
    case (let error as ModelError, _, _): self = error
    case (_, _, .unusableSecret?): self.init(because: .unusableSecret, "\(error)")
    case (_, .notFound?, _): self.init(.notFound, "\(error)")
    case (_, .unauthorized?, _): self.init(.signInNeeded, "\(error)")
    case (_, _, .noProvider?): self.init(because: .noProvider, "\(error)")
    case (_, _, .noDeviceFlow?): self.init(because: .noDeviceFlow, "\(error)")
    case (_, _, .settingsRefused?): self.init(because: .settingsRefused, "\(error)")
    default: self.init(nil, "\(error)")
    }
  }
}
