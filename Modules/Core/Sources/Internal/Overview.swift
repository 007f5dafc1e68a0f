// Core's machinery. Nothing in this folder is public.
//
// Five ideas
//
//   Slot        One declared child, or one collection of them: where its state is (`ChildAccess`)
//               and how its actions travel (`ChildActions`). A `Scope` holds one. It never changes,
//               and it is the child's identity.
//   Node        One live child. It owns that child's jobs, effect ids and watches. The nodes of one
//               slot inside one parent are a `Branch`, which follows the parent's state to learn
//               which children come and go. Jobs, watches and views *retain* a node, and a node
//               retains its branch and so its parent. What nothing retains is not followed at all.
//   Route       The store's middlewares that can answer an action, found once from the slot that it
//               is for. Below that, each lifted middleware asks its own slot.
//   Job         One run of an effect.
//   Subscriber  Whoever is told after a commit. A view store is one: a `ViewNode` with a snapshot,
//               a token for each field that was read, and a `Hold` on its child's node.
//
// A child's action, from the tap to the reply
//
// Say a row's view store dispatches `.startTapped`.
//
// 1. Its `StoreConnection` wraps that as `.row(7, .startTapped)`, with the `embed` of each slot on
//    the way up. The store takes the `StoreLock`, and goes on only if the row's node has not gone
//    (Store+Transaction.swift).
// 2. `Routes` finds the action's route. After any `intercept`, its `run` hooks get the state and the
//    root node. A lifted one (Slot+Lifting.swift) extracts the row's action, and calls the row's
//    middleware with the row's state and node. That returns a `Box`: a tree of `Effect` values that
//    only describes work. On the way back the box is tied to the node, and the `EffectLifter`
//    rewrites its actions as the parent's. The `NodeTree` holds that node until step 5 is over.
// 3. The reducer runs. For a `ParentAction`, `DeclaredChildren` has the row's slot reduce the row in
//    place, and then `update` runs. The `didReduce` hooks go down as in step 2. If the parent has
//    just removed the row, they get the copy of it that step 2 left in the `NodeTree`.
// 4. One pass walks down from the root (`Node.update`, `Branch.update`). It closes the nodes whose
//    child has gone, which cancels their jobs. It goes into the children that may have changed, and
//    runs their watches. `onChange` is a watch, and so is what calls `didStart` for a new child. A
//    branch that nothing uses is skipped.
// 5. The `EffectRunner` walks the boxes. On the way down, each node and each policy, such as
//    `debounce`, adds to the `StartConditions`. At the leaves, a `.send` joins the `SendChain` and
//    goes to step 2 before the lock is released, and an async body becomes a `Job` in the `JobTable`.
// 6. The lock is released. Only now are tasks cancelled and started, and subscribers called, since
//    all of these run the app's code. The `ViewRoot` takes a snapshot, ends the views whose node has
//    gone, and hands each other view its part.
// 7. The job's task waits for its turn and its time, and calls the body with a `Dispatcher`. Each
//    action that it dispatches starts again at step 1, unless the job was cancelled.
// 8. The job ends when it is cancelled, or when the last copy of its dispatcher is released
//    (`JobLifetime`). `finish()` and `settled()` wait on the `WorkCounter`s that counted it.
//
// One thing is not passed as an argument. The `Middleware` protocol has no parameter for a node, so
// when an app's middleware wraps a lifted one, the node crosses the wrapper as `NodeTree.acting`. If
// the wrapper passes a state of another type, that gets a *stranger* node, which has ids of its own
// and is never followed.
//
// The folders
//
//   Dispatch      the lock, the loop and the routes
//   Children      slots, nodes and branches; `CaseReader`, which stands in for `extract:`; and the
//                 `Placement` behind `lifting:`
//   Effects       steps 5, 7 and 8
//   Events        what a store tells its `StoreListener`, if it has one: a test or a trace
//   Subscribers   calling subscribers outside the lock
//   Views         the tree behind a `ViewStore` and its scoped view stores
//   Persistence   when a `Persistence` loads and saves. Start at `SaveStatus`
//   Decoding      the defaults of saved state, and the keys that nothing read
//   Formats       the bytes of saved state and of recordings
//   Reflection    printing, comparing and measuring values of any type
//   Values        the storage of `EntityTable` and `Optimistic`
//   Support       locks, queues and pointers
