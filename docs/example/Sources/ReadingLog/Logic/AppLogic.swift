import Core

/// The app's middlewares, for its store and for its tests.
struct AppLogic {
  let middleware: AnyMiddleware<AppAction>
  /// It is kept apart so that the app can flush it when it leaves the screen.
  let persistence: Persistence<AppAction, EntityTable<Session>>

  init(services: Services, storage: Storage) {
    persistence = Persistence(
      restoring: \.library.sessions, storage: storage,
      restored: AppAction.restored, failed: AppAction.failed)
    middleware = AnyMiddleware(lifting: [
      SignInGate(),
      persistence,
      catalogMiddleware(server: services.server),
      TimerMiddleware(services: services),
      RenameMiddleware(),
      SignInMiddleware(server: services.server),
    ])
  }
}
