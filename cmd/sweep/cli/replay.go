package cli

import (
	"bufio"
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/driver"
	"sweep/cmd/sweep/internal/report/page"
)

type replayFlags struct {
	driver.GameRequest
	format, delay string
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
	command.Flags().IntVar(&flags.Cell, "cell", 1, "the cell's number, `N`, as in summary.csv")
	command.Flags().Int64Var(&flags.Game, "game", 1, "the game's number, `I`, from 1")
	addChoice(command, &flags.format, "format", []string{"text", "json", "html"}, "boards, a line for each event, or a page with a player")
	command.Flags().StringVar(&flags.Viewer, "view", "", "hide what this `SIDE` cannot know")
	command.Flags().StringVar(&flags.delay, "delay", "", "animate, waiting this `TIME` between boards: 300ms, or 0.3 for seconds")
	command.Flags().BoolVar(&flags.Swap, "swap", false, "exchange the seats, as compare does in a symmetric game")
	command.Flags().StringVar(&flags.File, "file", "", "the experiment `FILE` that names the commands, if it is not where it was")
	return command
}

func (a *app) replay(ctx context.Context, dir string, flags replayFlags) error {
	delay, err := parseDelay(flags.delay)
	if err != nil {
		return err
	}
	if flags.Viewer != "" && flags.format == "json" {
		return badInputf("--view: a JSON transcript hides nothing; use --format text or html")
	}
	game, err := a.driver.OpenGame(ctx, dir, flags.GameRequest)
	if err != nil {
		return err
	}
	defer game.Worker.Close()
	if !game.Scenario().Repeatable() {
		a.driver.Notify.Warnf("a command here has repeatable = false, so this is a new game on the same seed, " +
			"and not the one that the run played.")
	}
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
