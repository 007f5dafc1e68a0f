extension Array where Element: Sendable {
  /// Transforms up to four elements at once, and returns the results in order.
  func mapAFewAtATime<Value: Sendable>(
    _ transform: @escaping @Sendable (Element) async -> Value, afterEach: () -> Void = {}
  ) async -> [Value] {
    if count == 1 {
      defer { afterEach() }
      return [await transform(self[0])]
    }
    return await withTaskGroup(of: (Int, Value).self) { group in
      var values = [Value?](repeating: nil, count: count)
      var started = 0
      for finished in 0..<count {
        while started < Swift.min(finished + 4, count) {
          group.addTask { [position = started] in (position, await transform(self[position])) }
          started += 1
        }
        if let (position, value) = await group.next() { values[position] = value }
        afterEach()
      }
      return values.compactMap(\.self)
    }
  }
}
