/// The newest version of a file format that this program can read.
///
/// Check a file's version before you decode the rest. A newer file may have another shape, and would
/// then look damaged, or lose its new fields when it is written back.
struct FileFormat: Sendable {
  /// The version to write.
  let version: Int

  /// Throws if a file's version is newer than this one. `name` begins the error's message.
  func refuseIfNewer(version found: Int, name: String) throws(ModelError) {
    guard found > version else { return }
    throw ModelError(
      message: "\(name) has version \(found), and this program reads up to version \(version). "
        + "Update the program.")
  }
}
