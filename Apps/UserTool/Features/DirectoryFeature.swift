import Core
import LiveServices
import MW
import Store

extension Feature {
  static let currentUser: Feature = Feature { dependencies in
    let (users, layout, _) = try dependencies.directory()
    return Parts(middlewares: [UserMW(net: users, layout: layout)])
  }

  static let directory: Feature = Feature { dependencies in
    let (users, layout, journal) = try dependencies.directory()
    let directory = DirectoryMW(
      net: users, journal: journal, layout: layout, audit: try dependencies.audit())
    return Parts(middlewares: [directory])
  }

  static let batch: Feature = Feature { dependencies in
    let (users, layout, journal) = try dependencies.directory()
    let batch = BatchMW(
      net: users, journal: journal, layout: layout, audit: try dependencies.audit()
    ) { AtomicFile(path: $0) }
    return Parts(middlewares: [batch])
  }

  static let undo: Feature = Feature(
    privateFiles: [.journal] + UndoJournal.shelfNumbers.map(KeptFile.journalShelf)
  ) { dependencies in
    let (users, layout, journal) = try dependencies.directory()
    let undo = UndoMW(net: users, journal: journal, layout: layout, audit: try dependencies.audit())
    return Parts(middlewares: [undo])
  }

  /// Undo for a command that only reads the journal, and so must not fail for a bad credential.
  static let history: Feature = Feature { dependencies in
    dependencies.sendsCredentials = false
    return try undo.makeParts(dependencies)
  }
}

extension KeptFile {
  static let journal: KeptFile = KeptFile("undo")

  static func journalShelf(_ number: Int) -> KeptFile { KeptFile("undo-\(number)") }
}
