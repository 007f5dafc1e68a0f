import Core
import LiveServices
import MW
import Store

extension Feature {
  static let currentUser: Feature = Feature { dependencies in
    try Parts([UserMW(net: dependencies.users(), layout: dependencies.layout())])
  }

  static let directory: Feature = Feature { dependencies in
    let directory = try DirectoryMW(
      net: dependencies.users(), journal: dependencies.journal(), layout: dependencies.layout())
    return Parts([Scope.directory.lift(directory)])
  }

  static let batch: Feature = Feature { dependencies in
    let batch = try BatchMW(
      net: dependencies.users(), journal: dependencies.journal(), layout: dependencies.layout(),
      open: { AtomicFile(path: $0) })
    return Parts([Scope.batch.lift(batch)])
  }

  static let undo: Feature = Feature(privateFiles: [.journal]) { dependencies in
    let undo = try UndoMW(
      net: dependencies.users(), journal: dependencies.journal(), layout: dependencies.layout())
    return Parts([Scope.undo.lift(undo)])
  }
}

extension KeptFile {
  static let journal: KeptFile = KeptFile("undo")
}
