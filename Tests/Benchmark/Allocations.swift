import Foundation
import Synchronization

/// Counts Swift's heap allocations, through the hook that the runtime keeps for profilers.
/// While the hook is on, Swift 6.3 crashes on copying a short string, so those workloads have none.
enum Allocations {
  private typealias Allocate = @convention(c) (UnsafeRawPointer, Int, Int) -> UnsafeRawPointer

  // A C function captures nothing, so it needs globals. `original` is set before it is used.
  private static let calls: Atomic<Int> = Atomic(0)
  private nonisolated(unsafe) static var original: Allocate?

  /// The allocations that `body` makes, or nil if this runtime has no such hook.
  @MainActor
  static func count(_ body: () async throws -> Void) async rethrows -> Int? {
    let program = dlopen(nil, RTLD_NOW)
    let flag = "_swift_enableSwizzlingOfAllocationAndRefCountingFunctions_forInstrumentsOnly"
    guard let hook = dlsym(program, "_swift_allocObject")?.assumingMemoryBound(to: Allocate?.self),
      let isHooked = dlsym(program, flag)?.assumingMemoryBound(to: Bool.self)
    else { return nil }
    original = hook.pointee
    hook.pointee = {
      Allocations.calls.add(1, ordering: .relaxed)
      return Allocations.original?($0, $1, $2) ?? $0
    }
    isHooked.pointee = true
    defer { (hook.pointee, isHooked.pointee) = (original, false) }
    // If this one is not seen, then zero would prove nothing.
    check(String(repeating: "x", count: .random(in: 50...99)).isEmpty, false)
    let probe = calls.exchange(0, ordering: .relaxed)
    try await body()
    return probe > 0 ? calls.exchange(0, ordering: .relaxed) : nil
  }
}
