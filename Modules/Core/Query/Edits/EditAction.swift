import Core

/// What an ``EditMiddleware`` with a storage tells its edits. Give it a case in your action, and pass
/// it on to `receive`.
///
/// An `intercept` must let these actions pass. The middleware sends each only once.
public struct EditAction<Edit: QueryEdit>: StateValue {
  enum Event: StateValue {
    /// The edits are this user's from now on. `session` tells them from those that they replace.
    case opened(user: String?, session: RandomID)
    /// Gives new edits, by their serial numbers, their ids. With none, their author is unknown.
    case claimed([Int], ids: [RandomID]?, user: String?)
    case loaded([SavedEdits<Edit>.Shelf])
    /// An earlier copy of the edits has replaced these, of this revision.
    case rewound(from: [SavedEdits<Edit>.Shelf], revision: Int)
    case saved(Outbox<Edit>.Stamp?)
    case storageFailed(ModelError)
    case storageIsDue
    case answered(EditReply<Edit>)
    case postponed(write: Int, ModelError)
    case retryIsDue(write: Int)
  }

  let event: Event

  /// The server's answer, if that is what the action brings.
  public var reply: EditReply<Edit>? { if case .answered(let reply) = event { reply } else { nil } }
}

extension EditAction: Codable where Edit: Codable {}
extension EditAction.Event: Codable where Edit: Codable {}
