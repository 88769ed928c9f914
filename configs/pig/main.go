// Pig is the whole of sweep, for a dice game of its own.
package main

import (
	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

func main() { cli.Main(sim.Bind(Game, Steady)) }
