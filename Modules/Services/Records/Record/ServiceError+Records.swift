import Services

/// The failures that every source of users words alike.
extension ServiceError {
  package static func noUser(id: String, in source: String) -> ServiceError {
    ServiceError(.notFound, "No user has the id \"\(id)\" in \(source).")
  }

  package static func sharedID(_ id: String, in source: String) -> ServiceError {
    ServiceError(.failed, "Several records have the id \"\(id)\" in \(source). Give each its own.")
  }
}
