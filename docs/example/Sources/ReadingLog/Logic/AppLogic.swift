import Core

/// The app's middlewares, for its store and for its tests. `storage` gives the storage of a name.
func appMiddleware(services: Services, storage: (String) -> Storage) -> AnyMiddleware<AppAction> {
  let sessions = Persistence<AppAction, EntityTable<Session>>(
    restoring: \.library.sessions, storage: storage("sessions"),
    restored: AppAction.restored, failed: AppAction.failed)
  let user = Persistence<AppAction, String?>(
    restoring: \.user, storage: storage("user"), delay: .zero,
    restored: AppAction.userRestored, failed: AppAction.failed)
  let catalog = Persistence<AppAction, Catalog>(
    restoring: \.library.catalog, storage: storage("catalog"),
    restored: { .catalog(.restored($0)) }, failed: AppAction.failed)
  return AnyMiddleware(lifting: [
    SignInGate(),
    sessions, user, catalog,
    catalogMiddleware(server: services.server, outbox: storage("renames")),
    TimerMiddleware(services: services),
    RenameMiddleware(),
    SignInMiddleware(server: services.server),
  ])
}
