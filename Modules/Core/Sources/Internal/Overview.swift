// Core's machinery. Nothing in this folder is public.
//
// How a Box becomes running work
//
// 1. `dispatch` takes the `StoreLock` (Store+Transaction.swift). The `MiddlewareRouter` picks the
//    middlewares that could answer the action. Their hooks run around the reducer, and each returns
//    a `Box`: a tree of `Effect` values that only describes work.
// 2. A child's box passes through its `ScopeDefinition` on the way up. That rewrites the child's
//    actions as the parent's, and adds a `ScopeBinding`, which can tell later whether that child is
//    still there.
// 3. The `EffectRunner` updates the tree of `ScopeNode`s, which has a node for each child with work
//    under way. If the reducer removed or replaced a child, its work is cancelled.
// 4. The runner then walks the box. On the way down, each scope and each policy, such as `debounce`,
//    adds to the `StartConditions`. At the leaves, a `.send` joins the `SendChain` and is reduced
//    before the lock is released, and an async body becomes a `Job` in the `JobTable`.
// 5. The lock is released. Only now are tasks cancelled and started, and subscribers called, since
//    all of these run the app's code.
// 6. The job's task waits for its turn and its time, and calls the body with a `Dispatcher`. Each
//    action that it dispatches starts again at step 1.
// 7. The job ends when it is cancelled, or when the last copy of its dispatcher is released
//    (`JobLifetime`). `finish()` and `settled()` wait on the `WorkCounter`s that counted it.
//
// The folders
//
//   Dispatch      step 1
//   Scopes        steps 2 and 3
//   Effects       steps 4 to 7
//   Subscribers   calling subscribers outside the lock
//   Views         the tree behind a `ViewStore` and its scoped view stores
//   Persistence   when a `Persistence` loads and saves, and how it decodes
//   Formats       the bytes of saved state and of recordings
//   Reflection    printing, comparing and measuring values of any type
//   Values        the storage of `EntityTable` and `Optimistic`
//   Support       locks, queues and pointers
