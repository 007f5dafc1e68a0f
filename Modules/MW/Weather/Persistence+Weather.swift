import Core
import Store

extension Persistence<WeatherAction, SavedWeather> {
  /// Keeps the last forecasts and the permission. They are rare enough to save at once, which leaves
  /// nothing to flush at the exit.
  package static func weather(in storage: Storage, named name: String) -> Persistence {
    Persistence(
      restoring: \.saved, storage: storage, migrations: SavedWeather.migrations, delay: .zero,
      restored: WeatherAction.restored,
      failed: { .storageFailed(ModelError(nil, "\(name): \($0)")) })
  }
}
