import Testing

@testable import Core

struct Guarantee09ReleaseTests {
  @Test(.timeLimit(.minutes(1)))
  func guarantee9AndScenario14ReleasingTheStoreFreesEverything() async {
    let (began, cancelled) = (Signal(), Signal())
    let freed = (middleware: Signal(), subscriber: Signal())
    var store: CounterStore? = makeStore { [witness = Witness(freed.middleware)] _ in
      Box { _ in
        began.fire()
        await Signal().wait()
        withExtendedLifetime(witness) { cancelled.fire() }
      }
    }
    let isReleased = { [weak store] in store == nil }
    let subscription = store?.subscribe(\.count) { [witness = Witness(freed.subscriber)] _ in
      withExtendedLifetime(witness) {}
    }
    store?.dispatch(action: .start(0))
    await began.wait()
    store = nil
    for signal in [cancelled, freed.middleware, freed.subscriber] { await signal.wait() }
    #expect(isReleased())
    subscription?.cancel()
  }

  @Test(.timeLimit(.minutes(1))) func guarantee9WhatHasEndedLeavesNothingBehind() async {
    struct ID: EffectID {
      let witness: Witness
      static func == (left: ID, right: ID) -> Bool { left.witness === right.witness }
      func hash(into hasher: inout Hasher) {}
    }
    let freed = (id: Signal(), effect: Signal(), subscriber: Signal())
    let store = makeStore { _ in
      let id = ID(witness: Witness(freed.id))
      return Box { [witness = Witness(freed.effect)] _ in withExtendedLifetime(witness) {} }
        .queued(id: id).cancellable(id: id)
    }
    _ = store.subscribe(\.count) { [witness = Witness(freed.subscriber)] _ in
      withExtendedLifetime(witness) {}
    }
    await store.dispatch(action: .start(0)).finish()
    for signal in [freed.id, freed.effect, freed.subscriber] { await signal.wait() }
    #expect(store.runningJobs.isEmpty)
  }

  @Test(.timeLimit(.minutes(1))) func guarantee9ReleasedAlarmsEndTheirSleep() async {
    let (began, ended) = (Signal(), Signal())
    let sleeper = Task {
      let alarms = SharedAlarms(lock: StoreLock(owner: Self.self), now: { .zero }) { _ in
        began.fire()
        await Signal().wait()
        ended.fire()
      }
      try? await alarms.sleep(until: .seconds(3_600))
    }
    await began.wait()
    sleeper.cancel()
    await ended.wait()
    #expect(!Task.isCancelled)
  }

  @Test func guarantee9ALiftedMiddlewareThatIsCalledOutsideAStoreKeepsNothing() {
    final class Heavy: StateValue {
      static func == (left: Heavy, right: Heavy) -> Bool { left === right }
    }
    struct Keeping: Middleware {
      func didReduce(state: Heavy, action: Mutation<Heavy>) -> Box<Mutation<Heavy>> { .zero }
    }
    let scope = Scope<Mutation<Heavy?>, Mutation<Heavy>>(
      optionalState: \.self, embed: { _ in Mutation { _ in } }, extract: { _ in Mutation { _ in } })
    var heavy = Heavy()
    _ = scope.lift(Keeping()).run(state: heavy, action: Mutation { _ in })
    let isFreed = isKnownUniquelyReferenced(&heavy)
    #expect(isFreed)
  }
}
