import Core
import Foundation
import Services

extension Storage {
  /// Keeps persisted state in a file. The bytes that were last set aside go to another.
  public init(file: any FileService, damaged: any FileService) {
    self.init(
      load: { try await file.read() },
      replace: { old, new in
        try await file.update { stored in
          guard stored == nil || stored == old else { return false }
          stored = new
          return true
        }
      },
      setAside: { data in
        try await damaged.update { $0 = data }
        try await file.update { if $0 == data { $0 = nil } }
      })
  }
}
