import Core
import Foundation

/// Sends the edits in a ``QueryEdits`` to the server: those of one key in order, and different keys
/// side by side.
///
/// Without a storage it sends each edit once, and any error takes the edit back. With one, it saves
/// each edit first, and tries it until the server answers, in this run or a later one.
public struct EditMiddleware<ActionType: Action, Edit: QueryEdit>: Middleware {
  /// This middleware in the form that a store's list takes.
  public let asAnyMiddleware: AnyMiddleware<ActionType>
  private var save: @Sendable () async throws -> Void = {}

  /// Makes a middleware that never repeats a write.
  ///
  /// - Parameters:
  ///   - edits: Where the edits are in the state.
  ///   - action: The case whose reducer passes a reply on to `receive`.
  ///   - send: Makes the edit on the server, or throws.
  public init(
    edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>,
    action: @escaping @Sendable (EditReply<Edit>) -> ActionType,
    send: @escaping @Sendable (Edit) async throws -> Void
  ) {
    asAnyMiddleware = OnceSender(action: action) { edit in
      try await send(edit)
      return edit
    }
    .middleware(following: edits)
  }

  /// The same, where `send` returns the edit as the server made it: an add with the server's id.
  public init(
    edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>,
    action: @escaping @Sendable (EditReply<Edit>) -> ActionType,
    send: @escaping @Sendable (Edit) async throws -> Edit
  ) where Edit: RowEdit {
    asAnyMiddleware = OnceSender(action: action, send: send).middleware(following: edits)
  }

  /// Makes a middleware whose edits outlast a lost connection and a kill. The server must spot a
  /// ``Delivery/id`` that it has seen before, and answer as it did then.
  ///
  /// - Parameters:
  ///   - edits: Where the edits are in the state.
  ///   - action: The case whose reducer passes an ``EditAction`` on to `receive`.
  ///   - storage: Where the edits of all users wait. Nothing else may use it.
  ///   - user: Who is signed in, if anybody. Only that user's edits show and go out.
  ///   - retryAfter: The wait before each retry. The last is repeated.
  ///   - retryIf: Whether an error may pass. Any other is a refusal, and takes the edit back.
  ///   - send: Makes the edit on the server, and returns it as it was made.
  public init(
    edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>,
    action: @escaping @Sendable (EditAction<Edit>) -> ActionType, storage: Storage,
    user: @escaping @Sendable (ActionType.StateType) -> String?,
    retryAfter: [Duration] = [1, 2, 4, 8, 15, 30, 60].map { .seconds($0) },
    retryIf: @escaping @Sendable (any Error) -> Bool,
    send: @escaping @Sendable (Delivery<Edit>) async throws -> Edit
  ) where Edit: Codable {
    let sender = OutboxSender(action: action, retryAfter: retryAfter, retryIf: retryIf, send: send)
    let saving = sender.persistence(of: edits, user: user, in: storage)
    asAnyMiddleware = AnyMiddleware([saving, sender.middleware(following: edits, user: user)])
    save = { try await saving.flush() }
  }

  /// Sends what the first state holds, and watches the state from then on.
  public func didStart(state: ActionType.StateType) -> Box<ActionType> {
    asAnyMiddleware.didStart(state: state)
  }

  /// Takes note of the load, and of an edit that begins as its child is closed.
  public func didReduce(state: ActionType.StateType, action: ActionType) -> Box<ActionType> {
    asAnyMiddleware.didReduce(state: state, action: action)
  }

  /// Waits until the edits are in the storage. Await it before the program exits.
  public func flush() async throws { try await save() }
}

/// An edit on its way to the server.
public struct Delivery<Edit: QueryEdit>: StateValue {
  /// The same at every try, also after a relaunch. Send it along, as in an `Idempotency-Key` header.
  public let id: UUID
  /// What to do.
  public let edit: Edit
  /// Who made it. Send it with this user's credentials, and throw if they are gone.
  public let user: String
}
