package sim

import "io/fs"

// HashSource returns what stands for a Source in stored results. It is for runners that play
// code which is bound to no game.
func HashSource(source fs.FS) (string, error) { return hashFiles(source) }
