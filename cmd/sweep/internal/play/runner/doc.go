// Package runner gets games played. It takes what it can from the store, cuts the rest
// into blocks, and hands those to a pool of workers.
//
// Games are asked for at three sizes, each a part of the one before:
//
//   - A [Need] is what a study wants: a span of deals, the scenarios that are to play them,
//     and any [Pair]s of [Arm]s to compare deal by deal. It says nothing of the store.
//   - A piece is a stretch of a need in which the store lacks the same records. It is
//     all that is left to play there, however long that takes.
//   - A [Block] is as much of a piece as one worker is given at a time. Only blocks leave
//     this package, or this machine.
//
// A need is served in four steps:
//
//  1. Each scenario and each pair is stored under a label (need.go). The records that the
//     store has under those are added to the need's [Totals] (recall.go).
//  2. The pieces are cut into blocks of about a quarter of a second (job.go, cut.go).
//     A gate keeps as many in hand as the pool has room for.
//  3. A [Pool] turns each block into an [Outcome]. [Local] does so in this process
//     (worker.go, span.go), and package cluster on other machines. A block that overruns
//     its budget comes back in part, and the rest of it is cut again.
//  4. The outcome is appended to the store, and then added to the totals.
//
// Totals hold only integers, and a game's seed depends only on its number. So no result
// depends on where blocks were cut, on who played them, or on the order in which they
// came back.
//
// Needs come from [Job]s, each of which is one line of a study's work. [Runner.Each] runs
// many at once. [Runner.Together] runs them in cohorts, whose members differ only in
// limits: their needs are joined into one, so that a worker can play a deal once for all
// of them (cohort.go).
//
// [Counts] and [Outlook] are for the progress display, and decide nothing.
package runner
