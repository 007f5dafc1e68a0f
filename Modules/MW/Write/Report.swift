import Core
import Records
import Services
import Store

/// What to tell people of one write, by what the source holds.
struct Report {
  /// Why the source does not hold all that was asked for. Nil if it does.
  var problem: ModelError?
  /// What is worth knowing of a write that was made.
  var remark: String?

  /// `shortfall` names what a record lacks of the write, if anything.
  init(_ receipt: Receipt, layout: RecordLayout, shortfall: (RawJSON) -> String?) {
    let error = receipt.error.map(ModelError.init(caught:))
    func lack() -> String? { receipt.sent == nil ? nil : receipt.held.flatMap(shortfall) }
    switch (receipt.fate, error) {
    case (.needless, _): break
    case (.failed, _), (.inDoubt, _?): problem = error
    case (.inDoubt, nil):
      let doubt =
        "The source accepted the write, but does not show it yet."
      problem = ModelError(nil, [lack(), doubt].compactMap(\.self).joined(separator: " "))
    case (.ignored, _), (.made, nil): problem = lack().map { ModelError(nil, $0) }
    case (.made, let error?):
      let unseen = receipt.unseenSecrets(layout)
      let doubt =
        unseen.isEmpty ? nil : "It may not have stored \(unseen.names), so set that again."
      let gaps = [lack(), doubt].compactMap(\.self).joined(separator: " ")
      if !gaps.isEmpty {
        problem = ModelError(nil, "\(error) \(gaps) It stored the rest, which undo can reverse.")
      } else {
        remark = "The source holds the write, in spite of this: \(error)"
      }
    }
    if let error = receipt.auditError {
      let gap = "The audit log has the write as being sent, but not its result. \(error)"
      remark = [remark, gap].compactMap(\.self).joined(separator: " ")
    }
    guard receipt.isSoftDelete, let before = receipt.before, let held = receipt.held else { return }
    let changed = layout.paths(differing: before, held).names
    let kept = "The source keeps the user, and has only changed \(changed)."
    remark = [kept, remark].compactMap(\.self).joined(separator: " ")
  }
}
