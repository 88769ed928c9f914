// Connect4 is the whole of sweep, for a game that is given only as its rules.
package main

import (
	"sweep/agents/search"
	"sweep/cmd/sweep/cli"
	"sweep/sim"
)

func main() { cli.Main(sim.Bind(Rules.Game(), search.Policy(&Rules))) }
