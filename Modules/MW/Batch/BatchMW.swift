import Core
import Records
import Services
import Store

/// Plans changes to many users, and carries them out.
package struct BatchMW: Middleware {
  private let net: any UserService
  private let journal: UndoJournal
  private let layout: RecordLayout
  private let audit: AuditLog?
  private let open: @Sendable (String) -> any FileService

  /// `open` gives the file that an import names.
  package init(
    net: any UserService, journal: UndoJournal, layout: RecordLayout = .standard,
    audit: AuditLog? = nil,
    open: @escaping @Sendable (String) -> any FileService
  ) {
    (self.net, self.journal, self.layout, self.audit) = (net, journal, layout, audit)
    self.open = open
  }

  package func run(state: BatchState, action: BatchAction) -> Box<BatchAction> {
    switch (action, state.plan.model) {
    case (.planRequested(let request), _):
      Box.request(orElse: BatchAction.planFailed) { _ in .planned(try await plan(request)) }
        .cancellable(id: "batch")
    case (.confirmed, let plan?) where state.canBegin:
      Box.request(orElse: BatchAction.failed) { dispatcher in
        var run = BatchRun(plan: plan, net: net, journal: journal, layout: layout, audit: audit)
        return .finished(try await run.perform(dispatcher))
      }
      .cancellable(id: "batch")
    default:
      .zero
    }
  }

  private func plan(_ request: BatchRequest) async throws -> BatchPlan {
    switch request {
    case .edit(let conditions, let changes):
      return try await plan {
        try BatchPlan(where: conditions, set: changes, users: $0, catalog: $1)
      }
    case .delete(let conditions):
      return try await plan { try BatchPlan(where: conditions, set: nil, users: $0, catalog: $1) }
    case .chosen(let shown, let changes):
      return try await plan { try BatchPlan(for: shown, set: changes, users: $0, catalog: $1) }
    case .import(let options):
      let sheet = try await sheet(for: options)
      return try await plan { try BatchPlan(importing: sheet, options, users: $0, catalog: $1) }
    }
  }

  private func sheet(for options: ImportOptions) async throws -> Sheet {
    let file = open(options.file)
    guard let data = try await file.read() else {
      throw ModelError(.invalidInput, "\(file.name): no such file.")
    }
    do {
      return try Sheet(
        data, name: file.name, keys: options.keyColumns, layout: layout,
        encoding: options.encoding ?? .utf8)
    } catch let problem as Sheet.Problem {
      throw ModelError(
        .invalidInput, because: problem.cause,
        "\(file.name): \(problem.message)")
    } catch {
      throw ModelError(.invalidInput, "\(error)")
    }
  }

  /// Lists the directory for `make`, and tries each write on a copy of its record.
  private func plan(_ make: ([UserModel], FieldCatalog) throws -> BatchPlan) async throws
    -> BatchPlan
  {
    var reader = ListReader(layout: layout, buildsCatalog: true)
    var (users, records) = ([UserModel](), [String: RawJSON]())
    var skipsUsers = false
    try await net.eachPage { page in
      skipsUsers = skipsUsers || page.skipsUsers
      if net.listsWholeRecords { try ListReader.requireRoom(for: page.total ?? 0) }
      for record in page.records {
        guard let user = reader.read(record) else { continue }
        users.append(user)
        records[user.id] = record
      }
      return true
    }
    var plan = try make(users, reader.builder?.catalog ?? FieldCatalog())
    guard !skipsUsers || plan.counts.added == 0 else {
      throw ModelError(
        .invalidInput,
        "The source's address skips some users, so it is not known who is new. Take the page or the "
          + "offset out of it. Nothing was written.")
    }
    try await requireListedKey(of: plan, among: users)
    let writer = RecordWriter(layout: layout, catalog: plan.catalog)
    for row in plan.rows {
      do {
        _ = try writer.applying(row.write, to: row.write.id.flatMap { records[$0] })
      } catch let error as ModelError {
        throw error.reworded("\(row.subject): \(error) Nothing was written.")
      }
    }
    let deleted = plan.rows.filter(\.write.isDelete).compactMap(\.shown)
    if let warning = SourceTraits(of: net, layout: layout).warning(beforeDeleting: deleted) {
      plan.note(warning)
    }
    return plan
  }

  /// Throws if the list leaves out an import's key, since every row would then look new. The
  /// records at both ends of the list are read, as one of those ends has the latest users.
  private func requireListedKey(of plan: BatchPlan, among users: [UserModel]) async throws {
    guard let key = plan.key, !plan.rows.isEmpty, users.allSatisfy({ $0.keyValue(key).isEmpty }),
      !net.listsWholeRecords
    else { return }
    for user in users.prefix(10) + users.dropFirst(10).suffix(10) where user.hasID {
      guard let record = try? await net.user(id: user.id) else { continue }
      if layout.user(record).keyValue(key).isEmpty { continue }
      throw ModelError(
        .invalidInput,
        "The source's list leaves out \(key), so no row can find its user. Choose a key that the "
          + "list shows. Nothing was written.")
    }
  }
}
