// Package program runs bots and games that are programs of their own, and knows the files
// behind them. The two halves share only an [experiment.Command].
//
// # Running
//
// A process (process.go) is one run of a command, in a process group of its own so that its
// children die with it. A watchdog holds it to its time limit, and its standard error goes
// to a [Log]. A [Program] starts a process when one is needed, and kills it after any
// [Fault], so that a late answer is never taken for the next. Three types talk through one:
//
//   - A [Bot] plays one seat, and a [Table] is a game that answers messages. Their wire
//     format is in protocol.go. A Table plays quick games in groups (ahead.go), and has more to
//     ask of a game with a kit (rules.go).
//   - A [Once] is a game that is started for each deal, with a [Template] for its words.
//     What it prints is put into the form of a Table's result (printed.go), and both are
//     then read by one reader (result.go).
//
// Whatever a program writes passes through [experiment.Env.Hide] before it is shown or kept.
//
// # Identity
//
// A stored game is reused only while the code that played it is the same. [Files] gives each
// command an [Identity]: a hash of its words, the files that it names and its folder
// (identity.go, listing.go, glob.go). That hash is part of the stored format. A [Stamp] of
// each file's size and times saves reading it again, and shows an edit in mid-run (edits.go).
// Files that the programs or sweep itself write are outputs, and no part of any identity
// (writes.go). A sheet counts by its values, and not its bytes (sheets.go).
// Package verify decides what follows from a change.
package program
