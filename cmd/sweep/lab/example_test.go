package lab_test

import (
	"context"
	"fmt"
	"log"

	"sweep/agents/ctfagent"
	"sweep/cmd/sweep/lab"
	"sweep/sim"
	"sweep/sim/ctf"
)

// Find the turn limit that makes capture the flag fair.
func Example() {
	games := lab.New(sim.Bind(ctf.Game, ctfagent.Textbook))
	answer, err := games.Ask(context.Background(), lab.Question{Study: "balance", TOML: `
game = "ctf"

[grid]
ammo       = 3
shields    = 2
turn_limit = [20, 30, 100]

[balance]
tolerance = 0.05
`})
	if err != nil {
		log.Fatal(err)
	}
	for row := range answer.Table("balance").Rows {
		fmt.Println(row.Int("turn_limit"), "turns:", row.Text("verdict"))
	}
	// Output:
	// 20 turns: too_low
	// 30 turns: balanced
	// 100 turns: too_high
}
