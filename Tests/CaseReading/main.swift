import Core
import Evolving

// Checks how Core reads an enum's cases, against Mirror. `.ci/case-reading` runs it in debug, in
// release and under AddressSanitizer, beside a library that is built for evolution.

final class Counted: Equatable, Sendable {
  static func == (left: Counted, right: Counted) -> Bool { left === right }
}
struct Empty: Equatable {}
struct Wide: Equatable {
  var vector = SIMD4<Float>(1, 2, 3, 4)
  var object = Counted()
}
enum Lone: Equatable { case only }
enum Single { case only(String) }
enum SinglePayload {
  case none, other
  case some(String)
}
indirect enum Tree: Equatable, Sendable {
  case leaf
  case left(Tree)
  case right(Tree)
}
enum Generic<First: Sendable, Second: Sendable> {
  case first(First)
  case second(Second)
  case list([First])
  indirect case boxed(First)
}
struct Outer<Value: Sendable> {
  enum Inner {
    case one(Value)
    case two(Value)
    case number(Int)
  }
}
enum Mixed {
  case plain
  case one(String)
  case twin(String)
  case labelled(text: String)
  case optional(String?)
  case flag(Bool)
  case otherFlag(Bool)
  case object(Counted)
  case wide(Wide)
  case empty(Empty)
  case otherEmpty(Empty)
  case lone(Lone)
  case existential(any Sendable)
  case closure(@Sendable () -> String)
  indirect case boxed(String)
  indirect case boxedWide(Wide)
  indirect case boxedByte(UInt8)
}

var checks = 0

/// Each case must read its own value and no other, whichever it is shown first.
@MainActor func check<Root, Value: Equatable & Sendable>(
  _ cases: [@Sendable (Value) -> Root], _ value: Value, beside others: [Root] = [],
  line: UInt = #line
) {
  let all = cases.map { $0(value) } + others
  for (index, constructor) in cases.enumerated() {
    for start in all.indices {
      let enumCase = EnumCase(constructor)
      for position in (all.indices.dropFirst(start) + Array(all.indices)) {
        let expected = position == index ? Value?.some(value) : .none
        precondition(
          Optional(all[position])[case: enumCase] == expected, "Core misread \(all[position])",
          line: line)
        precondition(
          CaseReader.extractByMirror(all[position], constructor) == expected,
          "Mirror misread \(all[position])", line: line)
        checks += 1
      }
    }
  }
}

let text = String(repeating: "long enough for the heap ", count: 3)
let others: [Mixed] = [
  .plain, .existential(text), .existential(Wide()), .closure { text }, .boxedByte(1),
]
check(
  [Mixed.one, Mixed.twin, Mixed.labelled, Mixed.boxed], text, beside: others + [.optional(text)])
check([Mixed.optional], text, beside: others + [.one(text)])
check([Mixed.optional], nil, beside: others)
check([Mixed.flag, Mixed.otherFlag], true, beside: others)
check([Mixed.wide, Mixed.boxedWide], Wide(), beside: others)
check([Mixed.empty, Mixed.otherEmpty], Empty(), beside: others + [.lone(.only)])
check([Mixed.lone], .only, beside: others)
check([Single.only], text)
check([SinglePayload.some], text, beside: [.none, .other])
check([Tree.left, Tree.right], .left(.leaf), beside: [.leaf])
check(
  [Generic<String, String>.first, Generic.second, Generic.boxed], text, beside: [.list([text])])
check([Generic<Wide, Int>.list], [Wide()], beside: [.second(1), .boxed(Wide())])
check([Generic<Empty, Empty>.first, Generic.second], Empty())
check([Outer<String>.Inner.one, Outer.Inner.two], text, beside: [.number(1)])
check(
  [Evolving.first, Evolving.second, Evolving.boxed], Opaque(text), beside: [.plain, .text(text)])
check([Evolving.text], text, beside: [.plain, .first(Opaque(text))])
check([Generic<Opaque, Int>.first, Generic.boxed], Opaque(text), beside: [.second(1)])

var object = Counted()
check([Mixed.object], object, beside: others)
precondition(isKnownUniquelyReferenced(&object), "Reading a case kept its payload.")
print("\(checks) readings agree with Mirror.")
