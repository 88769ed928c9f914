package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/folder"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/page"
	"sweep/cmd/sweep/internal/report/text"
	"sweep/cmd/sweep/internal/store"
	"sweep/sim"
)

type replayFlags struct {
	cell                int
	game                int64
	format, view, delay string
	swap                bool
}

func (a *app) replayCommand() *cobra.Command {
	var flags replayFlags
	command := &cobra.Command{
		Use:   "replay DIR",
		Short: "Show one game of a run",
		Long: `Replay plays one game of a run again, exactly as the run played it. For the odd
ones, summary.csv has each cell's shortest_game, longest_game and first_REASON.`,
		Example: `  sweep replay results/ctf --cell 3 --game 17
  sweep replay results/ctf --cell 3 --game 17 --view attacker --delay 300ms
  sweep replay results/ctf --cell 3 --game 17 --format html > game.html`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeFolders,
		RunE:              func(c *cobra.Command, args []string) error { return a.replay(c.Context(), args[0], flags) },
	}
	command.Flags().SortFlags = false
	command.Flags().IntVar(&flags.cell, "cell", 1, "the cell's number, `N`, as in summary.csv")
	command.Flags().Int64Var(&flags.game, "game", 1, "the game's number, `I`, from 1")
	addChoice(command, &flags.format, "format", []string{"text", "json", "html"}, "boards, a line for each event, or a page with a player")
	command.Flags().StringVar(&flags.view, "view", "", "hide what this `SIDE` cannot know")
	command.Flags().StringVar(&flags.delay, "delay", "", "animate, waiting this `TIME` between boards: 300ms, or 0.3 for seconds")
	command.Flags().BoolVar(&flags.swap, "swap", false, "exchange the seats, as compare does in a symmetric game")
	return command
}

func (a *app) replay(ctx context.Context, dir string, flags replayFlags) error {
	delay, err := parseDelay(flags.delay)
	if err != nil {
		return err
	}
	game, host, err := a.findGame(dir, flags)
	if err != nil {
		return badInput(err)
	}
	game.Worker = host.NewWorker(ctx)
	defer game.Worker.Close()
	if delay > 0 && flags.format == "text" {
		return game.WriteText(ctx, a.stdout, delay, screenWidth(a.stdout) > 0)
	}
	out := bufio.NewWriter(a.stdout)
	switch flags.format {
	case "json":
		err = game.WriteJSON(ctx, out)
	case "html":
		err = page.WriteGame(out, game)
	default:
		err = game.WriteText(ctx, out, 0, false)
	}
	return cmp.Or(out.Flush(), err)
}

func parseDelay(typed string) (time.Duration, error) {
	spelled := cmp.Or(typed, "0")
	if _, err := strconv.ParseFloat(spelled, 64); err == nil {
		spelled += "s"
	}
	delay, err := time.ParseDuration(spelled)
	if err != nil || delay < 0 || delay > time.Minute {
		return 0, badInputf("--delay %s: give a time of up to a minute, such as 300ms, or 0.3 for seconds", typed)
	}
	return delay, nil
}

// findGame checks that the game exists, and would go as it did in the run.
func (a *app) findGame(dir string, flags replayFlags) (*replay.Game, *matchup.Host, error) {
	manifest, err := folder.ReadManifest(dir)
	if err != nil {
		return nil, nil, err
	}
	e := manifest.Experiment
	game := &replay.Game{Experiment: e, Cell: flags.cell - 1, Number: flags.game, Viewer: sim.Everyone, Swap: flags.swap}
	switch last := manifest.LastGame(); {
	case flags.cell < 1 || flags.cell > len(e.Cells):
		return nil, nil, fmt.Errorf("--cell %d: this run has cells 1 to %d", flags.cell, len(e.Cells))
	case flags.game < 1 || flags.game > last:
		return nil, nil, fmt.Errorf("--game %d: this run has games 1 to %d", flags.game, last)
	case flags.swap && e.Cells[game.Cell].MirrorKey == "":
		return nil, nil, fmt.Errorf("--swap: only a comparison in a symmetric game exchanges the seats")
	case flags.view != "" && flags.format == "json":
		return nil, nil, fmt.Errorf("--view: a JSON transcript hides nothing; use --format text or html")
	case flags.view != "":
		if game.Viewer, err = findSide(&e.Game, "--view", flags.view); err != nil {
			return nil, nil, err
		}
		if !game.Matchup().Seated().Has(game.Viewer) {
			return nil, nil, fmt.Errorf("--view %s: that seat is empty in %s", flags.view, e.Describe(game.Cell))
		}
	}
	host := &matchup.Host{Games: a.games}
	if host.Dir, err = manifest.FindCommandDir(dir); err != nil {
		return nil, nil, err
	}
	was, now := game.Matchup(), game.Matchup()
	if err := host.Name(now); err != nil {
		return nil, nil, fmt.Errorf("cannot replay %s: %w", e.Describe(game.Cell), err)
	}
	same := now.Key == was.Key && now.Code == was.Code
	if same && manifest.ReuseStale {
		if same, err = playedByCode(dir, now, flags.game); err != nil {
			return nil, nil, err
		}
	}
	if !same {
		moved := ""
		if len(now.Commands()) > 0 {
			moved = fmt.Sprintf(", or is no longer in %s (a run folder must move together with its commands)", host.Dir)
		}
		return nil, nil, fmt.Errorf("the code that played %s has changed%s, so a replay would show a different game; report.html still has its sample games. To play it afresh: %s",
			e.Describe(game.Cell), moved, text.Shell(append([]string{"sweep", string(manifest.Purpose), text.Path(e.File), "--out", text.Path(dir)}, e.Flags...)...))
	}
	a.notes("warning: ", manifest.Unrepeatable)
	return game, host, nil
}

// playedByCode reports whether m's own code played a stored game.
func playedByCode(dir string, m *matchup.Matchup, game int64) (bool, error) {
	stored, err := store.Open(folder.StoreDir(dir))
	if err != nil {
		return false, err
	}
	defer stored.Close()
	return slices.ContainsFunc(stored.Entries(m.Key), func(e store.Entry) bool {
		return e.After < game && game <= e.Last && e.Code() == m.Code
	}), nil
}

func findSide(info *sim.Info, flag, name string) (int, error) {
	names := sideNames(info)
	side := document.Find(names, name)
	if side < 0 {
		return 0, fmt.Errorf("%s %s: %s has no such side; %s", flag, name, info.Name, document.Suggest(name, names))
	}
	return side, nil
}
