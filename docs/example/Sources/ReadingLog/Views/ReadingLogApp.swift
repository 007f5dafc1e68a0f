#if canImport(SwiftUI)
  import Core
  import CoreKit
  import Foundation
  import SwiftUI

  /// The one place that makes the store and the live services.
  public struct ReadingLogApp: App {
    private let app: ViewStore<AppAction>

    /// Makes the app, which starts to load.
    public init() {
      let folders = FileManager.default.urls(for: .applicationSupportDirectory, in: .userDomainMask)
      let middleware = appMiddleware(services: Services(server: DemoServer())) { name in
        .file(folders[0].appending(path: "ReadingLog/\(name).json"))
      }
      app = ViewStore(Store(initState: AppState(), middlewares: [middleware]))
    }

    /// The app's window.
    public var body: some Scene {
      WindowGroup {
        RootView(app: app)
          .onOpenURL { app.dispatch(.linkOpened($0)) }
      }
    }
  }
#endif
