/// A model that has to be loaded.
public enum ModelWrapper<Model> {
  /// Nothing has been asked for yet.
  case initialize
  /// It is on its way.
  case loading
  /// Loading failed.
  case error(ModelError)
  /// It has arrived.
  case result(Model)

  /// The model, if it has arrived.
  public var model: Model? {
    if case .result(let model) = self { model } else { nil }
  }
}

extension ModelWrapper: Equatable where Model: Equatable {}
extension ModelWrapper: Sendable where Model: Sendable {}
extension ModelWrapper: Codable where Model: Codable {}
