import Records
import Services

/// A write that has been sent, and the judging of what the source shows of it afterwards.
struct Answer: Sendable {
  private(set) var receipt: Receipt
  /// Where to read the record. Nil for a new user whose id is not known.
  var id: String?
  private(set) var isSettled: Bool

  init(_ receipt: Receipt, id: String? = nil) {
    (self.receipt, self.id, isSettled) = (receipt, id, receipt.fate != .inDoubt)
  }

  /// Whether the source said no. It may have made the write first, or a part of it.
  var isRefused: Bool { (receipt.error as? ServiceError)?.kind.leavesWriteInDoubt == false }

  /// Takes in what a read found. Until the `isLast` one, a record with no trace of the write may
  /// only be lagging.
  mutating func see(_ found: RawJSON?, isLast: Bool, layout: RecordLayout) {
    if isShown(in: found, layout: layout) {
      (receipt.held, receipt.fate, isSettled) = (found, .made, true)
    } else if isLast {
      let isDenied =
        receipt.error == nil && receipt.sent != nil && receipt.before != nil
        && !isShown(in: receipt.held, layout: layout)
      receipt.fate = isRefused ? .failed : isDenied ? .ignored : .inDoubt
      if receipt.before != nil { receipt.held = found ?? receipt.before }
      isSettled = true
    }
  }

  /// Settles on the source's answer, since the record cannot be read.
  mutating func giveUpReading(layout: RecordLayout) {
    isSettled = true
    if receipt.error == nil, isShown(in: receipt.held, layout: layout) {
      receipt.fate = .made
      receipt.held = receipt.held?.withoutSecrets(unlessIn: receipt.before)
    } else if isRefused, receipt.before == nil {
      receipt.fate = .failed
    }
  }

  private func isShown(in found: RawJSON?, layout: RecordLayout) -> Bool {
    guard let before = receipt.before else { return found != nil }
    guard let found else { return receipt.sent == nil }
    guard let sent = receipt.sent else {
      // A delete may only switch the user off.
      return !layout.paths(switchedOffFrom: before, to: found).isEmpty
    }
    // No read shows a secret that is never returned, nor one kind of nothing in place of another.
    let shown = sent.withoutSecrets(unlessIn: before)
    let paths = layout.paths(differing: before, shown).filter {
      !before.isBlank(at: $0) || !shown.isBlank(at: $0)
    }
    // After an error, a value other than the one sent is someone else's work.
    guard receipt.error == nil else { return paths.contains { found.agrees(with: sent, at: $0) } }
    return paths.isEmpty || paths.contains { !found.agrees(with: before, at: $0) }
  }
}
