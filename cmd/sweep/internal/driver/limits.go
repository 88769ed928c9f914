package driver

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/sim"
)

// The trial games that show the user a metric's values end at either of these.
const (
	trialGames = 200
	trialTime  = time.Second
)

// checkLimits refuses a study that makes a claim about the mean of a metric with no limits.
// No number of games bounds such a mean, since the next may have any value.
func (t *task) checkLimits(ctx context.Context) error {
	e := t.question.Experiment
	var lacking []int // metrics
	for _, m := range t.plan.Proves {
		if m.Stat == experiment.Mean && !hasLimits(e, m.Index) && !slices.Contains(lacking, m.Index) {
			lacking = append(lacking, m.Index)
		}
	}
	if lacking == nil {
		return nil
	}
	seen := make([]valuesSeen, len(e.Game.Metrics))
	if t.request.Cluster == nil || !e.RunsCommands() { // else the commands need not work here
		t.playTrials(ctx, seen)
	}
	var names, lines []string
	for _, i := range lacking {
		name := e.Game.Metrics[i].Name
		names = append(names, name)
		lines = append(lines, limitsLine(e, name)+seen[i].comment(e))
	}
	where := "under [external]"
	if e.External == nil {
		where = "in the Limits of the game's sim.Info"
	}
	return badInputf("%s: %s cannot prove anything of the mean of %s without limits, since one rare game could move it by any amount. "+
		"Declare the least and the greatest value that the rules allow, %s:\n  %s",
		e.File, t.question.Kind.Name, words.List(names), where, strings.Join(lines, "\n  "))
}

// hasLimits reports whether a metric's limits follow from what is stored with the run.
func hasLimits(e *experiment.Experiment, metric int) bool {
	limits, declared := e.Game.Limits[e.Game.Metrics[metric].Name]
	if !declared {
		return false
	}
	_, _, err := limits.At(e.Game.WithDefaults(e.Setting(&e.Cells[0]).Values))
	return err == nil
}

// limitsLine returns what the user is to write, in TOML or in Go.
func limitsLine(e *experiment.Experiment, metric string) string {
	if declared, ok := e.Game.Limits[metric]; ok && e.External == nil {
		return fmt.Sprintf("%q: {Low: ..., High: ...}, // %v to %v rests on a default that is worked out in Go; "+
			"declare that with Param.DerivedFrom, or set it under [grid]", metric, declared.Low, declared.High)
	}
	if e.External == nil {
		return fmt.Sprintf("%q: {Low: sim.NumberValue(LEAST), High: sim.NumberValue(GREATEST)},", metric)
	}
	key := metric
	if !bareKey.MatchString(key) {
		key = toml.Format(sim.TextValue(key))
	}
	if len(e.Game.Limits) > 0 { // a table in braces takes no further keys
		return key + " = [LEAST, GREATEST]  # add this to limits"
	}
	return "limits." + key + " = [LEAST, GREATEST]"
}

var bareKey = regexp.MustCompile(`^[A-Za-z0-9_-]+$`)

// valuesSeen describes a metric in the trial games, in the units that users see.
type valuesSeen struct {
	games           int
	least, greatest float64
}

func (s *valuesSeen) add(value float64) {
	if s.games == 0 || value < s.least {
		s.least = value
	}
	if s.games == 0 || value > s.greatest {
		s.greatest = value
	}
	s.games++
}

// comment returns the end of a line of TOML or Go.
func (s *valuesSeen) comment(e *experiment.Experiment) string {
	if s.games == 0 {
		return ""
	}
	mark := "#"
	if e.External == nil {
		mark = "//"
	}
	return fmt.Sprintf("  %s %s gave %v to %v", mark, words.Plural(s.games, "trial game"), sim.NumberValue(s.least), sim.NumberValue(s.greatest))
}

// playTrials plays games from all through the grid, and stores none. It passes over those
// that fail, which the run will report once it can start.
func (t *task) playTrials(ctx context.Context, seen []valuesSeen) {
	e := t.question.Experiment
	ctx, cancel := context.WithTimeout(ctx, experiment.DefaultStartTimeout)
	defer cancel()
	worker := t.trialHost().NewWorker(ctx)
	defer worker.Close()
	start := time.Now()
	for n := 0; n < trialGames && time.Since(start) < trialTime; n++ {
		game, err := worker.Open(e.Scenario(&e.Cells[spreadCell(e, n)]))
		if err != nil {
			continue
		}
		outcome, err := game.Play(sim.Deal{Seed: e.Seed, Game: int64(n + 1)}, nil)
		for i, metric := range e.Game.Metrics {
			if value, ok := outcome.Metric(i); ok && err == nil {
				seen[i].add(float64(value) / math.Pow10(metric.Decimals))
			}
		}
	}
}

// trialHost returns a host whose games stay out of the run's logs and streaks of forfeits.
func (t *task) trialHost() *engine.Host {
	return &engine.Host{Games: t.driver.Games, Dir: t.host.Dir}
}

// spreadCell returns the index of the nth cell in an order that goes all through the grid.
// A large prime stride visits distinct cells, and falls in step with no key.
func spreadCell(e *experiment.Experiment, n int) int { return n * 1_000_003 % len(e.Cells) }
