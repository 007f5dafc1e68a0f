#if canImport(SwiftUI)
  import Core
  import CoreKit
  import Foundation
  import SwiftUI

  /// The one place that makes the store and the live services.
  public struct ReadingLogApp: App {
    private let logic: AppLogic
    private let app: ViewStore<AppAction>
    @Environment(\.scenePhase) private var phase: ScenePhase

    /// Makes the app, which starts to load.
    public init() {
      let folders = FileManager.default.urls(for: .applicationSupportDirectory, in: .userDomainMask)
      let file = folders[0].appending(path: "ReadingLog/sessions.json")
      logic = AppLogic(services: Services(server: DemoServer()), storage: .file(file))
      app = ViewStore(Store(initState: AppState(), middlewares: [logic.middleware]))
    }

    /// The app's window.
    public var body: some Scene {
      WindowGroup {
        RootView(app: app)
          .onOpenURL { app.dispatch(.linkOpened($0)) }
          // Save before the app is suspended. A failure also arrives as an action, for the alert.
          .onChange(of: phase) { Task { try? await logic.persistence.flush() } }
      }
    }
  }
#endif
