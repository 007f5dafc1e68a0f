import Foundation

/// Roughly how much memory a value holds. It looks at a few elements of each collection, and at a
/// thousand parts in all, so it is quick for any value.
package func estimatedBytes(of value: Any) -> Int { estimatedBytes(of: value, entersObjects: true) }

/// Stay out of objects if another thread may be changing them.
package func estimatedBytes(of value: Any, entersObjects: Bool) -> Int {
  var (bytes, visits) = (0.0, 0)
  // Each part stands for `copies` like it. Shallow parts come first.
  var parts = [(value: value, copies: 1.0)]
  while visits < min(parts.count, 1_000) {
    let (value, copies) = parts[visits]
    visits += 1
    let length = (value as? String)?.utf8.count ?? (value as? Data)?.count
    bytes += copies * Double(8 + (length ?? 0))
    guard length == nil else { continue }
    let reflection = Reflection(value)
    guard entersObjects || reflection.kind != .class else { continue }
    let count = reflection.parts.count
    let sample = Array(reflection.parts.prefix(reflection.isCollection ? 8 : count))
    parts += sample.map { ($0.value, copies * Double(count) / Double(sample.count)) }
  }
  return Int(min(bytes + parts[visits...].reduce(0) { $0 + 8 * $1.copies }, Double(Int32.max)))
}
