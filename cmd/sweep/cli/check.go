package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/cmd/sweep/internal/replay"
	"sweep/cmd/sweep/internal/report/text"
)

// maxCheckedCells bounds the cells that are checked for the sake of their values.
const maxCheckedCells = 12

func (a *app) checkCommand() *cobra.Command {
	var overrides experiment.Overrides
	effort := matchup.Effort{Time: time.Second, Thorough: true}
	command := &cobra.Command{
		Use:   "check FILE",
		Short: "Test an experiment's bots and external game",
		Long: `Check plays a few games with each bot and external game of a file, then the same
in a new process, and then backwards. It reports faults in the protocol and games
that differ on the same seed, says what to fix, and exits 3 if it found any.`,
		Example: `  sweep check configs/bots/raider.toml
  sweep check configs/cards/eights.toml --games 500 --set hand_size=12`,
		Args:              arguments(1, 1),
		ValidArgsFunction: completeTOML,
		RunE: func(c *cobra.Command, args []string) error {
			if effort.Games < 1 || effort.Games > 100_000 {
				return badInputf("--games %d: use a number from 1 to 100000", effort.Games)
			}
			if c.Flags().Changed("games") {
				effort.Time = math.MaxInt64
			}
			return a.checkFile(c.Context(), args[0], overrides, effort)
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.Int64Var(&effort.Games, "games", 20, "check `N` games in each cell that is tried; slow games get fewer unless this is given")
	flags.StringVar(&overrides.Seed, "seed", "", "use seed `N` in place of the file's")
	flags.StringArrayVar(&overrides.Set, "set", nil, "set a grid key, a side or VARIANT.PARAMETER, as `KEY=VALUE`; may be repeated")
	return command
}

// A subject is a bot or the external game, with what has been found out about it.
type subject struct {
	name    string
	command *external.Command
	games   int64
	cells   int
	fault   string
	remarks []string
}

func (a *app) checkFile(ctx context.Context, file string, overrides experiment.Overrides, effort matchup.Effort) error {
	host := &matchup.Host{Games: a.games, Dir: filepath.Dir(file)}
	e, err := experiment.Load(file, host, experiment.ForRun, overrides)
	if err != nil {
		return badInput(err)
	}
	a.notes("note: ", e.Notes)
	subjects, byCommand := subjectsOf(e)
	if len(subjects) == 0 {
		_, err := fmt.Fprint(a.stdout, replay.Lines(file+" is sound, and has no bot or external game to check. Test code in Go with sweep/sim/simtest."))
		return err
	}
	for _, cell := range cellsToCheck(e) {
		m := e.Matchup(&e.Cells[cell])
		// A command with a fault would only show it again.
		if slices.ContainsFunc(m.Commands(), func(c *external.Command) bool { return byCommand[c].fault != "" }) {
			continue
		}
		audit, err := host.Audit(ctx, m, effort)
		if err != nil {
			return fmt.Errorf("%s: %w", e.Describe(cell), err)
		}
		for _, remark := range audit.Remarks {
			if s := byCommand[remark.Command]; !slices.Contains(s.remarks, remark.What) {
				s.remarks = append(s.remarks, remark.What)
			}
		}
		if fault := audit.Fault; fault != nil {
			s := byCommand[fault.Command]
			if s.fault = fault.Error(); audit.Game > 0 {
				s.fault = fmt.Sprintf("In %s, game %d:\n%s", e.Describe(cell), audit.Game, s.fault)
			}
			continue
		}
		for _, s := range subjects {
			if slices.Contains(m.Commands(), s.command) {
				s.games, s.cells = s.games+audit.Games, s.cells+1
			}
		}
	}
	faults := 0
	for _, s := range subjects {
		if s.fault != "" {
			faults++
		}
		if _, err := fmt.Fprint(a.stdout, replay.Lines(s.verdict())); err != nil {
			return err
		}
	}
	if faults > 0 {
		return &exitError{statusCheckFailed, errors.New("check failed: " + text.Plural(faults, "command") + " to fix")}
	}
	return nil
}

func (s *subject) verdict() string {
	line := fmt.Sprintf("ok      %s: %s in %s, the same each time", s.name, text.Plural(s.games, "game"), text.Plural(s.cells, "cell"))
	if s.fault != "" {
		line = "FAULT   " + s.name + "\n" + s.fault
	} else if s.cells == 0 {
		line = "skipped " + s.name + ": it plays with a command that has a fault"
	}
	for _, remark := range s.remarks {
		line += "\nnote: it " + remark
	}
	return strings.ReplaceAll(line, "\n", "\n        ")
}

func subjectsOf(e *experiment.Experiment) (subjects []*subject, byCommand map[*external.Command]*subject) {
	byCommand = map[*external.Command]*subject{}
	add := func(name string, c *external.Command) {
		if c != nil && byCommand[c] == nil {
			byCommand[c] = &subject{name: name, command: c}
			subjects = append(subjects, byCommand[c])
		}
	}
	if e.External != nil {
		add("game "+e.Game.Name, &e.External.Command)
	}
	for side := range e.Game.Sides {
		for _, agent := range e.SideAxis(side).Agents {
			add("bot "+agent.Variant, agent.Bot)
		}
	}
	return subjects, byCommand
}

// cellsToCheck picks cells in which every bot plays each of its sides and every
// policy of an external game plays, and a few more from all through the grid.
func cellsToCheck(e *experiment.Experiment) (cells []int) {
	type role struct {
		side   int
		policy string
		bot    *external.Command
	}
	var candidates []int
	seen := map[role]bool{}
	for i := range e.Cells {
		known, commands := len(seen), false
		for side := range e.Game.Sides {
			if agent := e.Agent(&e.Cells[i], side); agent.Bot != nil || e.External != nil {
				seen[role{side, agent.Policy, agent.Bot}], commands = true, true
			}
		}
		if len(seen) > known {
			cells = append(cells, i)
		}
		if commands {
			candidates = append(candidates, i)
		}
	}
	for i := range maxCheckedCells {
		cells = append(cells, candidates[i*(len(candidates)-1)/(maxCheckedCells-1)])
	}
	slices.Sort(cells)
	return slices.Compact(cells)
}
