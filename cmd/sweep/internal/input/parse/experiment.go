// Package parse turns a TOML file into a game, its agents and checked cells.
// It knows no study: each reads its own table from the [File].
package parse

// The limits of an experiment, besides those of its file and its space.
const (
	maxAgents = 10_000 // for one side
	maxKeys   = 250
	maxPlots  = 50
)
