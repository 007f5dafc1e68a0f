import Core
import Foundation
import Records
import Services
import Store

extension Sheet {
  /// Reads CSV, or any of the forms of JSON that a source may have.
  init(reading file: any FileService, key: String) async throws {
    guard let data = try await file.read() else {
      throw ModelError(.invalidInput, "\(file.name): no such file.")
    }
    let isNamedForCSV = [".csv", ".tsv"].contains(where: file.name.lowercased().hasSuffix)
    let opening = data.first { $0 > 0x20 && $0 < 0x80 }.map(Unicode.Scalar.init)
    let isJSON =
      RecordList.isNamedForLines(file.name) || !isNamedForCSV && (opening == "[" || opening == "{")
    do {
      self =
        isJSON
        ? try Sheet(RecordList(file: data, name: file.name).records)
        : try Sheet(csv: data, key: key)
    } catch let error as ModelError {
      throw error.reworded("\(file.name): \(error)")
    } catch {
      throw ModelError(.invalidInput, "\(error)")
    }
  }

  private init(_ records: [RawJSON]) throws {
    guard records.count <= Self.rowLimit else { throw Self.tooLong }
    var positions: [String: Int] = [:]
    let rows = try zip(1..., records).map { number, record in
      guard record.isObject else {
        throw ModelError(.invalidInput, "record \(number) is not an object.")
      }
      var cells: [Int: FieldValue] = [:]
      for leaf in record.leaves {
        let position = positions[leaf.name] ?? positions.count
        guard position < CSVReader.columnLimit else { throw Self.tooLong }
        positions[leaf.name] = position
        guard cells.updateValue(FieldValue(leaf.value), forKey: position) == nil else {
          throw ModelError(.invalidInput, "record \(number) has \"\(leaf.name)\" twice.")
        }
      }
      return Row(place: "record \(number)", cells: cells)
    }
    self.init(columns: positions.sorted { $0.value < $1.value }.map(\.key), rows: rows)
  }
}
