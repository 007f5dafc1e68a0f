import Core

/// The app's middlewares, for its store and for its tests.
func appMiddleware(services: Services, storage: Storage) -> AnyMiddleware<AppAction> {
  let persistence = Persistence<AppAction, EntityTable<Session>>(
    restoring: \.library.sessions, storage: storage,
    restored: AppAction.restored, failed: AppAction.failed)
  return AnyMiddleware(lifting: [
    SignInGate(),
    persistence,
    catalogMiddleware(server: services.server),
    TimerMiddleware(services: services),
    RenameMiddleware(),
    SignInMiddleware(server: services.server),
  ])
}
