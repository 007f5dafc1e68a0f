import Records
import Services

/// One write that is asked of the ``WritePath``.
struct Order: Sendable {
  /// The id of the record; nil for a new one.
  let id: String?
  /// Where a new record goes, in a source that keeps an order.
  var position: Int?
  /// Whether it is an error that nobody has the id. If not, `change` is given nil.
  var needsRecord: Bool = true
  /// Whether a record that has the id is another user's, and so counts as none.
  var isStranger: @Sendable (RawJSON) -> Bool = { _ in false }
  /// Gives the record as it should be, from the record as it is. Nil stands for none, both ways.
  let change: @Sendable (RawJSON?) throws -> RawJSON?
}

/// What came of an ``Order``.
struct Receipt: Sendable {
  enum Fate {
    /// The record was already as it should be.
    case needless
    /// It was not sent, or the source refused it and shows nothing of it.
    case failed
    /// The source accepted it, but both its reply and its record are as before.
    case ignored
    /// It is on its way, or was sent and has not shown. It may yet.
    case inDoubt
    /// The source holds it, or a part of it.
    case made
  }

  var fate: Fate
  var before: RawJSON?
  /// The record that was asked for. It may hold secrets.
  var sent: RawJSON?
  /// The record as the source holds it or, where that could not be read, says that it does.
  var held: RawJSON?
  var position: Int?
  /// Whether the source said yes.
  var isAccepted: Bool = false
  /// What went wrong. A write can be made all the same.
  var error: (any Error)?
  /// Why the audit log lacks the result of this write, and of those that were sent with it.
  var auditError: (any Error)?

  /// What an intent comes to if it is not sent after all.
  func calledOff(by error: any Error) -> Receipt {
    guard fate == .inDoubt else { return self }
    return Receipt(fate: .failed, before: before, sent: sent, held: before, error: error)
  }

  /// Whether the source may hold something that it did not before.
  var mayHaveChanged: Bool { fate == .made || fate == .inDoubt }

  /// Whether it is a delete after which the source keeps the record, switched off.
  var isSoftDelete: Bool { fate == .made && sent == nil && held != nil }

  /// The secrets that it set and the record does not show. Only a yes says that they are stored.
  func unseenSecrets(_ layout: RecordLayout) -> [[String]] {
    guard let sent else { return [] }
    return layout.paths(differing: sent, sent.withoutSecrets()).filter { path in
      ![before, held].contains { $0?.agrees(with: sent, at: path) == true }
    }
  }
}
