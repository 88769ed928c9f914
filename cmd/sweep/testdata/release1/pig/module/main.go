// Pig as it was released, with a Source. Format 1 knows these files by their
// bytes, so never edit them.
package main

import (
	"embed"

	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

//go:embed *.go
var source embed.FS

func main() {
	Game.Source = source
	Steady.Source = source
	cli.Main(sim.Bind(Game, Steady))
}
