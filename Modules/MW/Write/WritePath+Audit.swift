import Services

extension WritePath {
  /// Puts writes that are about to be sent in the audit log, and then has the caller `note` them.
  /// If it throws, they must not be sent.
  func announce(_ intents: [Receipt], note: () async throws -> Void) async throws
    -> AuditLog.Announcement?
  {
    guard intents.contains(where: \.mayHaveChanged) else { return nil }
    let announcement: AuditLog.Announcement?
    do {
      announcement = try audit?.announce(intents)
    } catch {
      throw ServiceError(.failed, "Nothing was written, since it could not be audited. \(error)")
    }
    do {
      try await note()
    } catch {
      _ = conclude(announcement, with: intents.map { $0.calledOff(by: error) })
      throw error
    }
    return announcement
  }

  /// Logs the results, and returns the receipts. If the log fails, one of them says so.
  func conclude(_ announcement: AuditLog.Announcement?, with receipts: [Receipt]) -> [Receipt] {
    guard let announcement else { return receipts }
    var receipts = receipts
    do {
      try audit?.conclude(announcement, with: receipts)
    } catch {
      receipts[receipts.firstIndex(where: \.mayHaveChanged) ?? 0].auditError = error
    }
    return receipts
  }
}
