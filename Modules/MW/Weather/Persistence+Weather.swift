import Core
import Services
import Store

extension Persistence<WeatherAction, SavedWeather> {
  /// Keeps the last forecasts and the permission. They are rare enough to save at once, which leaves
  /// nothing to flush at the exit.
  package static func weather(in file: any FileService, damaged: any FileService) -> Persistence {
    Persistence(
      restoring: \.saved, storage: Storage(file: file, damaged: damaged), delay: .zero,
      restored: { .restored($0) },
      failed: {
        // Two commands may run at once, and the later one's forecasts are as good as the other's.
        $0.code == "conflict"
          ? .restored(nil) : .storageFailed(ModelError(nil, "\(file.name): \($0)"))
      })
  }
}
