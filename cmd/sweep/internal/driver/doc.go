// Package driver carries out what is asked of sweep. It owns a run folder's lock, its store,
// the pool of workers and publishing, and never asks which study it is driving. The command
// line and package lab are both thin layers over it.
//
// [Driver.Ask] is the main path. A [Request] becomes a task, and goes through these steps:
//
//  1. Load (request.go) reads the experiment file and has the study plan its games.
//  2. Prepare refuses a claim that could never be proved (limits.go), and starts each
//     command once. Up to here nothing has been written.
//  3. The folder is locked, and given today's format (folder.go). A few trial games show
//     whether every cell can be played (try.go), and package verify says which stored games
//     still count (reuse.go).
//  4. Begin writes the manifest, which makes this the folder's run. The study then asks for
//     games, and the runner takes them from the store or has the pool play them (ask.go).
//  5. The answer is checked for one game counted as many (chance.go), added to the history,
//     and written as tables, charts and a page (publish.go). Its commands are made to lead
//     back to the folder (locate.go).
//
// The other methods play few games or none. [Driver.Estimate] stops after step 2, and times
// some. [Driver.Recall], [Driver.Report], [Driver.Log] and [Driver.Diff] read stored answers;
// a run that was stopped has none, so its study is run again over the stored games alone.
// [Driver.Merge] and [Driver.Import] fill a folder, and then answer in that same way.
// [Driver.OpenGame] and [Driver.Check] play single games, and store nothing.
//
// An [InputError] means that nothing stored has changed, and an [InterruptedError] that the
// same request will go on from where this one stopped. All else that the user should hear
// goes to the driver's Notify.
package driver
