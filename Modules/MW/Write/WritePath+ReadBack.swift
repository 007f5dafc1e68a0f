import Records
import Services
import Store

/// A server may echo a write that it drops, refuse one that it made, or answer reads from a copy
/// that lags. So the record is read until it shows the write, for three seconds at most.
extension WritePath {
  /// The wait before each read. A refused write gets only the first two.
  private static let pauses: [Duration] = [0, 200, 400, 800, 1600].map { .milliseconds($0) }

  /// `willWait` is told how things stand before the first wait, in which the process may be ended.
  func readBack(_ answers: [Answer], after earlier: [Receipt], willWait: ([Receipt]) async -> Void)
    async -> [Receipt]
  {
    var answers = answers
    for (round, pause) in Self.pauses.enumerated() where !answers.allSatisfy(\.isSettled) {
      if round == 1 { await willWait(answers.map(\.receipt)) }
      if round > 0, (try? await sleep(pause)) == nil { break }
      let isLast = { @Sendable (answer: Answer) in
        round == Self.pauses.count - 1 || round == 1 && answer.isRefused
      }
      answers = await answers.mapAFewAtATime { await read($0, isLast: isLast($0)) }
      await seekNewUsers(of: &answers, after: earlier, isLast: isLast)
    }
    return answers.map(\.receipt)
  }

  private func read(_ answer: Answer, isLast: Bool) async -> Answer {
    guard !answer.isSettled else { return answer }
    var answer = answer
    guard let id = answer.id else {
      if knownIDs == nil { answer.giveUpReading(layout: layout) }
      return answer
    }
    let (before, held) = (answer.receipt.before, answer.receipt.held)
    do {
      let found = try await record(id)
      if let found, layout.id(of: found) != (before ?? held).flatMap(layout.id) {
        answer.giveUpReading(layout: layout)
      } else {
        // The last word on a new user is the list's.
        answer.see(found, isLast: isLast && before != nil, layout: layout)
      }
    } catch {
      answer.giveUpReading(layout: layout)
    }
    return answer
  }

  /// Looks in the list for the users of adds: by id or, where no reply gave one, among those who
  /// were not there before.
  private func seekNewUsers(
    of answers: inout [Answer], after earlier: [Receipt], isLast: (Answer) -> Bool
  ) async {
    let sought = answers.indices.filter {
      let answer = answers[$0]
      // A server may have passed over the id that it was sent.
      let isUnsure = answer.id == nil || answer.id == answer.receipt.sent.flatMap(layout.id)
      return !answer.isSettled && answer.receipt.before == nil && (isUnsure || isLast(answer))
    }
    guard !sought.isEmpty else { return }
    guard let listed = try? await users.allRecords() else {
      for number in sought { answers[number].giveUpReading(layout: layout) }
      return
    }
    let byID = Dictionary(listed.map { (layout.id(of: $0), $0) }) { $1 }
    let taken = (knownIDs ?? []).union(
      (earlier + answers.map(\.receipt)).compactMap { $0.held.flatMap(layout.id) })
    var newcomers = listed.filter { knownIDs != nil && !taken.contains(layout.id(of: $0) ?? "") }
      .map { (record: $0, user: layout.user($0)) }
    for number in sought {
      let sent = layout.user(answers[number].receipt.sent ?? .null)
      let found =
        answers[number].id.flatMap { byID[$0] }
        ?? newcomers.firstIndex { $0.user.resembles(sent) }.map { newcomers.remove(at: $0).record }
      answers[number].see(found, isLast: isLast(answers[number]), layout: layout)
    }
  }
}

extension UserModel {
  /// Whether the two have some text in common, and differ in none that both have. Where an email or
  /// a username says who it is, the other fields may differ, as time stamps do.
  fileprivate func resembles(_ other: UserModel) -> Bool {
    let shared = { (names: [String]) in
      names.filter { name in
        guard let value = other.value(of: name), !value.isSecret else { return false }
        return [.text, .number].contains(value.kind) && value.text != "" && text(of: name) != ""
      }
    }
    let own = shared(["email", "username"]).isEmpty ? other.ownFields.map(\.name) : []
    let names = shared(UserField.allCases.map(\.rawValue) + own)
    return !names.isEmpty
      && names.allSatisfy { text(of: $0).lowercased() == other.text(of: $0).lowercased() }
  }
}
