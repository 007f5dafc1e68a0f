import Core

/// The effects of an ``EditMiddleware`` with no storage: one for each write.
struct OnceSender<ActionType: Action, Edit: QueryEdit>: Sendable {
  let action: @Sendable (EditReply<Edit>) -> ActionType
  let send: @Sendable (Edit) async throws -> Edit
  private let owner: EffectOwner = EffectOwner()

  func middleware(following edits: @escaping @Sendable (ActionType.StateType) -> QueryEdits<Edit>)
    -> AnyMiddleware<ActionType>
  {
    .following(edits) { old, new in
      owner.effects(from: old ?? QueryEdits(), to: new, start: run).outlivingEveryScope()
    } loss: {
      let count = $0.count - $0.contents.queue.writes.count
      guard count > 0 else { return nil }
      return """
        A child was closed with \(count) unsent \(Edit.self) in its QueryEdits, and they will never be \
        sent. Keep the edits in state that outlives the screen or, to drop them, call reset() in an \
        earlier action.
        """
    }
  }

  private func run(_ write: EditQueue<Edit>.Write) -> Box<ActionType> {
    .throwTask { dispatcher in
      // An edit that was forgotten before this task began must not go out for the next user.
      guard !dispatcher.isCancelled else { return }
      do {
        dispatcher(action(write.reply(made: try await send(write.edit))))
      } catch {
        let isHeard = dispatcher.state != nil
        dispatcher(action(write.reply(refusal: error)))
        // A child that has gone cannot show the failure, so the store's `onProblem` gets it.
        if !isHeard { throw error }
      }
    }
    // The last write of this key may be that of a child which was in this place before.
    .queued(id: owner.id([write.edit.key]))
  }
}

extension EditQueue.Write {
  func reply(made: Edit) -> EditReply<Edit> {
    EditReply(edit: edit, error: nil, number: id, made: made == edit ? nil : made)
  }

  func reply(refusal: any Error) -> EditReply<Edit> {
    EditReply(edit: edit, error: ModelError(refusal), number: id)
  }
}
