import Core
import CoreQuery
import Foundation

/// What can happen to the directory.
@nonexhaustive
public enum DirectoryAction: Action, Equatable, Codable {
  /// Asks for the users that match `search`, up to `limit`. The old ones stay until the first page.
  case listRequested(search: String = "", limit: Int? = nil)
  /// Asks for the users of a query, in the manner of `listRequested`.
  case queryRequested(UserQuery)
  /// The listing met records that are not as expected, and went on.
  case oddRecordsFound([String])
  /// A page arrived. The last one ends the listing.
  case pageLoaded([UserModel], ListProgress)
  /// The listing ended at this time.
  case listDated(Date)
  /// The listing failed, perhaps after some pages.
  case listFailed(ModelError)
  /// The list that an earlier run loaded was read, if there is one.
  case listRestored(LoadedList?)

  /// Asks for one user.
  case userRequested(id: String)
  /// Asks for the one user who has this id, or else this email or username.
  case userSought(String, keepsText: Bool)
  /// That user arrived.
  case userLoaded(UserModel)
  /// That user could not be loaded.
  case userFailed(ModelError)
  /// The source now holds this user, as a write or a fetch of their whole record found.
  case userFound(UserModel)
  /// Something happened to the cache of whole records.
  case records(QueryAction<String, UserModel>)

  /// Asks for a write. Writes are made one at a time, in order.
  case writeRequested(UserWrite)
  /// The source made the write. The user is as saved, or as deleted.
  case writeSucceeded(UserWrite, UserModel)
  /// The write was invalid, or the source did not confirm it.
  case writeFailed(UserWrite, ModelError)
  /// There is something to know of a write that was made, as that a delete only switched a user off.
  case writeRemarked(String)
  /// A write was noted for undo, but what came of it could not be.
  case journalFailed(ModelError)

  public func reduce(_ state: inout DirectoryState) {
    switch self {
    case .listRequested, .queryRequested:
      (state.listing, state.progress, state.warnings, state.sinceListing) = (.loading, nil, nil, [])
      state.listsEveryone = self == .listRequested()
      state.records.reset()
    case .oddRecordsFound(let warnings): state.warnings = warnings
    case .pageLoaded(let users, let progress): state.receive(page: users, progress)
    case .listDated(let time): state.loadedAt = time
    case .listFailed(let error): (state.listing, state.sinceListing) = (.error(error), nil)
    case .listRestored(let list): if let list { state.restore(list) }

    case .userRequested, .userSought: (state.lookup, state.sinceLookup) = (.loading, [])
    case .userLoaded(let user): state.receive(lookedUp: user)
    case .userFailed(let error): (state.lookup, state.sinceLookup) = (.error(error), nil)
    case .userFound(let user): state.learn(KnownUser(id: user.id, user: user))
    case .records(let action): action.reduce(&state.records)

    case .writeRequested(let write):
      state.saves.begin(write)
      (state.write, state.remark, state.journalError) = (.loading, nil, nil)
    case .writeSucceeded(let write, let user):
      state.saves.end(write, with: .success(user))
      state.learn(KnownUser(id: write.id ?? user.id, user: write.isDelete ? nil : user))
      state.write = state.saves.edits.isEmpty ? .result(user) : .loading
    case .writeFailed(let write, let error):
      state.saves.end(write, with: .failure(error))
      state.write = .error(error)
    case .writeRemarked(let remark): state.remark = remark
    case .journalFailed(let error): state.journalError = error
    }
  }
}
