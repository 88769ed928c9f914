// Package cluster has blocks played on other machines, through a NATS server.
//
// Each run has a coordinator, the [Pool], and a JetStream work queue of its own
// (queue.go). A [Worker] serves every run on the server. Their messages are in wire.go.
//
// The coordinator calls once a beat, and every worker answers with its status. From those
// the roster knows how many cores there are (roster.go), and so how many blocks to keep in
// the queue. A worker pulls from a run's queue for as long as it hears the call.
//
// One block goes this way:
//
//  1. [Pool.Play] queues it under a ticket (tickets.go), and waits.
//  2. A worker takes it (runworker.go). It refuses the whole run unless it has the same
//     code and files, and may run the block's commands (admit.go).
//  3. The worker plays the block, and once for each code some control games, by which
//     workers are compared with each other (control.go).
//  4. It replies straight to the coordinator, which acknowledges the block. So JetStream
//     hands out again whatever was lost on the way. A ticket takes only its first reply.
//  5. The coordinator checks that the reply adds up (reply.go), before the runner stores it.
//
// The server holds nothing that matters. The coordinator remembers the blocks that it
// waits for, and builds the queue again whenever that is lost (keep.go). A connection
// outlasts its server's restarts (connect.go).
package cluster
