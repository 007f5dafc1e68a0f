import Core
import Foundation
import Testing

struct SamenessTests {
  enum Reading: Equatable {
    case valid(Float, unit: String)
    case doubtful(Float, unit: String)
  }

  struct Sample: Equatable, Identifiable {
    var id = 1
    var ratio = Double.nan
    var name = "a"
    var secret = Secret("a")
    var maybe: Double? = .nan
    var list: [Double]? = [1, .nan]
    var byName = ["a": [Double.nan], "b": [2]]
    var reading = Reading.valid(.nan, unit: "m")
    var date = Date(timeIntervalSince1970: .nan)
  }

  @Test func aValueWithNaNIsTheSameAsItsTwin() {
    #expect(Sample() != Sample() && isSame(Sample(), Sample()))
    #expect(isSame([Sample()], [Sample()]) && isSame(Double.nan, .nan))
    #expect(EntityTable([Sample()]) == EntityTable([Sample()]))
  }

  @Test func aChangeBesideANaNIsAChange() {
    let edits: [(inout Sample) -> Void] = [
      { $0.ratio = 0 }, { $0.name = "b" }, { $0.secret = Secret("b") }, { $0.maybe = nil },
      { $0.list?[0] = 2 }, { $0.list = nil }, { $0.byName["b"] = [3] },
      { $0.reading = .valid(.nan, unit: "s") }, { $0.reading = .doubtful(.nan, unit: "m") },
      { $0.date = .distantPast },
    ]
    for edit in edits {
      var edited = Sample()
      edit(&edited)
      #expect(!isSame(Sample(), edited) && !isSame([edited], [Sample()]))
    }
  }

  @Test func aTypeThatIsNeverEqualAlwaysChanges() {
    struct Signal: Equatable {
      var name = "a"
      static func == (_: Signal, _: Signal) -> Bool { false }
    }
    #expect(!isSame(Signal(), Signal()))
  }

  @Test func aNaNIsFoundWhereOnlyACollectionHoldsIt() {
    enum Series: Equatable { case line([Double]) }
    struct Chart: Equatable {
      var title = "a"
      var points: [Double] = []
      var series: Series?
    }
    // The first of a type that is compared holds no number at all.
    #expect(!isSame(Chart(), Chart(title: "b")))
    let numbers = { [1, Double.nan].map { $0 * 2 } }
    #expect(isSame(Chart(points: numbers()), Chart(points: numbers())))
    #expect(isSame(Chart(series: .line(numbers())), Chart(series: .line(numbers()))))
    #expect(!isSame(Chart(points: numbers()), Chart(title: "b", points: numbers())))
    #expect(!isSame(Chart(points: numbers()), Chart(points: numbers() + [1])))
  }

  @Test func twoObjectsThatAreComparedByIdentityDifferThoughBothHoldNaN() {
    final class Sensor: Equatable {
      let reading = Double.nan
      static func == (left: Sensor, right: Sensor) -> Bool { left === right }
    }
    #expect(!isSame(Sensor(), Sensor()) && !isSame([Sensor()], [Sensor()]))
  }
}
