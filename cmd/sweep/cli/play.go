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
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/replay"
	"sweep/sim"
)

func (a *app) playCommand() *cobra.Command {
	var side, against string
	var game int64
	var overrides parse.Overrides
	command := &cobra.Command{
		Use:   "play GAME|FILE",
		Short: "Play one side of a game in the terminal",
		Long: `Play seats you against a policy, or in the first cell of an experiment file. At any
move, P peeks at the whole board and Q quits.`,
		Example: `  sweep play battleship --set fleet=classic
  sweep play ctf --side defender --against hunter
  sweep play python.toml --against search`,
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
	game, source, err := a.findGame(name, overrides)
	if err != nil {
		return err
	}
	info := &game.Info
	side, err := driver.FindSide(info, "--side", cmp.Or(sideName, info.Sides[0].Name))
	if err != nil {
		return badInput(err)
	}
	isFile := source.Text == "" // whose variants may play too
	for i, other := range info.Sides {
		if i != side && against != "" {
			if names := policyNames(game, i); words.Find(names, against) < 0 && !isFile {
				return badInputf("--against %s: you play %s (--side changes that), and no such policy plays %s; %s", against, info.Sides[side].Name, other.Name, words.Suggest(against, names))
			}
			source.Set = append([]string{other.Name + "=" + against}, source.Set...)
		}
	}
	e, host, err := a.driver.Load(source)
	if err != nil {
		return err
	}
	if len(e.Cells) > 1 && !isFile {
		return badInputf("--set: play takes one value for each key, not a list or a range")
	}

	person, worker, m := replay.NewPerson(ctx, a.stdin, a.stdout, side), host.NewWorker(ctx), e.Scenario(&e.Cells[0])
	defer worker.Close()
	match, err := worker.OpenFor(m, side, person.Move)
	if err != nil {
		return badInput(err)
	}
	var opponents []string
	for i, agent := range m.Agents {
		if i != side && !agent.Empty() {
			opponents = append(opponents, agent.Name+" as "+info.Sides[i].Name)
		}
	}
	if len(e.Cells) > 1 {
		fmt.Fprint(a.stdout, words.Lines("This is "+e.Describe(0)+"; --set chooses another."))
	}
	fmt.Fprintf(a.stdout, "You play %s, against %s. This is --seed %d. P peeks, and Q quits.\n", info.Sides[side].Name, cmp.Or(strings.Join(opponents, ", "), "nobody"), e.Seed)
	outcome, err := match.Play(sim.Deal{Seed: e.Seed, Game: number}, person.Watch)
	return person.Finish(func() sim.Frame { return replay.EndFrame(info, outcome.Result, outcome.Metrics) }, err)
}
