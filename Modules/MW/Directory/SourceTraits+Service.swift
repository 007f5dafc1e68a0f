import Records
import Services
import Store

extension SourceTraits {
  package init(of source: any UserService, layout: RecordLayout) {
    self.init(isServer: !source.listsWholeRecords, readOnlyKeys: layout.readOnlyKeys)
  }
}
