import Core
import Foundation
import Services

extension Storage {
  /// Keeps persisted state in a file. Bytes that turn out to be damaged go to another.
  public init(file: any FileService, damaged: any FileService) {
    self.init(
      load: { try await file.read() },
      save: { data in try await file.update { $0 = data } },
      setAside: { data in
        try await damaged.update { $0 = data }
        try await file.update { if $0 == data { $0 = nil } }
      })
  }
}
