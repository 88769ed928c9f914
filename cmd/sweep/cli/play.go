package cli

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/cmd/sweep/internal/study"
	"sweep/sim"
)

func (a *app) playCommand() *cobra.Command {
	var side, against string
	var game int64
	var overrides parse.Overrides
	command := &cobra.Command{
		Use:   "play GAME",
		Short: "Play one side of a game in the terminal",
		Long:  "Play seats you against a policy. At any move, P peeks at the whole board and Q quits.",
		Example: `  sweep play battleship --set fleet=classic
  sweep play ctf --side defender --against hunter`,
		Args:              arguments(1, 1),
		ValidArgsFunction: a.completeGames,
		RunE: func(c *cobra.Command, args []string) error {
			if game < 1 {
				return badInputf("--game %d: games are numbered from 1", game)
			}
			overrides.Seed = cmp.Or(overrides.Seed, fmt.Sprint(rand.IntN(1_000_000)))
			return a.play(c.Context(), args[0], side, against, game, overrides)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&side, "side", "", "the `SIDE` that you play (default the first)")
	flags.StringVar(&against, "against", "", "the `POLICY` that plays every other side (default the game's own)")
	flags.StringArrayVar(&overrides.Set, "set", nil, "set a parameter or a side's policy, as `KEY=VALUE`; may be repeated")
	flags.StringVar(&overrides.Seed, "seed", "", "deal from seed `N` (default a new one each time)")
	flags.Int64Var(&game, "game", 1, "the number, `I`, of the seed's game to play")
	return command
}

func (a *app) play(ctx context.Context, name, sideName, against string, number int64, overrides parse.Overrides) error {
	game, err := a.findBinding(name)
	if err != nil {
		return err
	}
	info := &game.Info
	side, err := driver.FindSide(info, "--side", cmp.Or(sideName, info.Sides[0].Name))
	if err != nil {
		return badInput(err)
	}
	for i, other := range info.Sides {
		if i != side && against != "" {
			if names := policyNames(game, i); words.Find(names, against) < 0 {
				return badInputf("--against %s: you play %s (--side changes that), and no such policy plays %s; %s", against, info.Sides[side].Name, other.Name, words.Suggest(against, names))
			}
			overrides.Set = append([]string{other.Name + "=" + against}, overrides.Set...)
		}
	}
	file := "game = " + toml.Format(sim.TextValue(info.Name))
	e, _, err := a.driver.Load(study.Source{Path: info.Name, Text: file, Overrides: overrides})
	if err != nil {
		return err
	}
	if len(e.Cells) > 1 {
		return badInputf("--set: play takes one value for each key, not a list or a range")
	}

	person := replay.NewPerson(ctx, a.stdin, a.stdout, side)
	m := e.Scenario(&e.Cells[0])
	var entrants []sim.Entrant
	var opponents []string
	for i, agent := range m.Agents {
		entrants = append(entrants, sim.Entrant{Policy: agent.Policy, Params: agent.Params})
		if i != side {
			opponents = append(opponents, agent.Policy+" as "+info.Sides[i].Name)
		}
	}
	entrants[side] = sim.Entrant{Remote: person.Move}
	match, err := game.Open(m.Settings, entrants...)
	if err != nil {
		return badInput(err)
	}
	fmt.Fprintf(a.stdout, "You play %s, against %s. This is --seed %d. P peeks, and Q quits.\n", info.Sides[side].Name, cmp.Or(strings.Join(opponents, ", "), "nobody"), e.Seed)
	result, err := match.Play(sim.Deal{Seed: e.Seed, Game: number}, person.Watch)
	return person.Finish(func() sim.Frame { return replay.EndFrame(info, result, match.Metrics) }, err)
}
