package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/runner"
	"sweep/cmd/sweep/internal/tally"
	"sweep/sim"
	"sweep/stats"
)

// Rejected is the verdict on a cell that `require` rules out, or whose setting
// fails elsewhere along `across`.
const Rejected stats.Verdict = "rejected"

// Balance is the answer of `sweep balance`.
type Balance struct {
	// Cells is indexed like Experiment.Cells.
	Cells []BalancedCell
	// Settings has the balanced ones first, then the undecided, then the rest,
	// each nearest first. It lacks any in which no game was played.
	Settings []*Setting
}

// A BalancedCell is the verdict on one cell.
type BalancedCell struct {
	Verdict stats.Verdict
	// Score has the bounds behind the verdict, which hold for all cells at once.
	Score stats.Interval
	// Unmet says that the cell failed `require`.
	Unmet bool
}

// A Setting is the cells that differ only along `across`: without it, one cell.
type Setting struct {
	Label string // its swept values; empty if it has none
	Cells []int
	// Verdict is Balanced or Undecided if all cells are, and otherwise that of Worst.
	Verdict stats.Verdict
	// Worst is the cell that rules the setting out, or else is furthest from the target.
	Worst *Row
}

// Count returns the number of settings with a verdict.
func (b *Balance) Count(verdict stats.Verdict) (n int) {
	for _, s := range b.Settings {
		if s.Verdict == verdict {
			n++
		}
	}
	return n
}

// group sorts cells by their values on some axes, in order of first appearance.
func group(e *experiment.Experiment, by func(axis int) bool) (groups [][]int, labels []string) {
	position := map[string]int{}
	for i := range e.Cells {
		var parts []string
		for axis := range e.Axes {
			if a := &e.Axes[axis]; by(axis) && len(a.Values) > 1 {
				parts = append(parts, a.Name+"="+a.Value(&e.Cells[i]).String())
			}
		}
		key := strings.Join(parts, "\x00")
		g, seen := position[key]
		if !seen {
			g, position[key] = len(groups), len(groups)
			groups, labels = append(groups, nil), append(labels, strings.Join(parts, ", "))
		}
		groups[g] = append(groups[g], i)
	}
	return groups, labels
}

func planBalance(r *Results) *Plan {
	e := r.Experiment
	groups, labels := group(e, func(axis int) bool { return !slices.Contains(e.Balance.Across, axis) })
	r.Balance = &Balance{Cells: make([]BalancedCell, len(e.Cells))}
	for i, cells := range groups {
		r.Balance.Settings = append(r.Balance.Settings, &Setting{Label: labels[i], Cells: cells})
	}
	meets := r.requirement()
	return &Plan{
		Games: int64(len(e.Cells)) * r.Cap(), results: r, jobs: len(groups), finish: r.rankSettings,
		play: func(job *runner.Job, i int) error { return r.balanceSetting(job, r.Balance.Settings[i], meets) },
	}
}

// balanceSetting plays a setting's open cells from look to look, and stops them
// all once one is ruled out. Each cell's bounds get an equal part of the error.
func (r *Results) balanceSetting(job *runner.Job, s *Setting, meets func(*Row) (bool, error)) error {
	e, verdicts := r.Experiment, r.Balance.Cells
	alpha := (1 - e.Confidence) / float64(len(e.Cells))
	tallies := map[int]*tally.Tally{}
	for _, cell := range s.Cells {
		tallies[cell], verdicts[cell].Verdict = &tally.Tally{}, stats.Undecided
	}
	open, ruledOut := slices.Clone(s.Cells), false
	for span := range looks(r.Cap()) {
		need := &runner.Need{Span: span}
		for _, cell := range open {
			need.Matchups = append(need.Matchups, e.Matchup(&e.Cells[cell]))
		}
		totals, err := job.Play(need)
		if err != nil {
			return err
		}
		for i, cell := range open {
			tallies[cell].Merge(&totals.Tallies[i])
			row := r.setRow(cell, tallies[cell], totals.Stale[i] || r.byCell[cell] != nil && r.byCell[cell].Stale)
			if row == nil {
				continue
			}
			v, target := &verdicts[cell], e.Target(row.Cell)
			v.Score = stats.Sequence(row.scores, 1, alpha).Clip(0, 1)
			v.Verdict = v.Score.Band(target-e.Balance.Tolerance, target+e.Balance.Tolerance)
			if v.Verdict == stats.Balanced || v.Verdict == stats.Undecided && row.Games == r.Cap() {
				ok, err := meets(row)
				if err != nil {
					return fmt.Errorf("balance.require, in %s: %w", e.Describe(cell), err)
				}
				if !ok {
					v.Verdict, v.Unmet = Rejected, true
				}
			}
			ruledOut = ruledOut || v.Verdict != stats.Balanced && v.Verdict != stats.Undecided
		}
		open = slices.DeleteFunc(open, func(cell int) bool { return verdicts[cell].Verdict != stats.Undecided })
		if ruledOut || len(open) == 0 || totals.Missing {
			break
		}
	}
	for _, cell := range s.Cells {
		job.Spare(r.Cap() - tallies[cell].Games)
	}
	r.judgeSetting(s, ruledOut, len(open) > 0)
	return nil
}

// judgeSetting leaves a cell `balanced` only if its whole setting is.
func (r *Results) judgeSetting(s *Setting, ruledOut, open bool) {
	verdicts := r.Balance.Cells
	hopeful := func(cell int) bool {
		return verdicts[cell].Verdict == stats.Balanced || verdicts[cell].Verdict == stats.Undecided
	}
	for _, cell := range s.Cells {
		if row := r.byCell[cell]; row != nil && hopeful(cell) != ruledOut && (s.Worst == nil || r.Unfairness(row) > r.Unfairness(s.Worst)) {
			s.Worst = row
		}
	}
	for _, cell := range s.Cells {
		switch {
		case ruledOut && hopeful(cell):
			verdicts[cell].Verdict = Rejected
		case open && !ruledOut:
			verdicts[cell].Verdict = stats.Undecided
		}
	}
	if s.Worst != nil {
		s.Verdict = verdicts[s.Worst.Index].Verdict
	}
}

func (r *Results) rankSettings() error {
	class := func(s *Setting) int {
		return slices.Index([]stats.Verdict{stats.Undecided, stats.Balanced}, s.Verdict)
	}
	settings := slices.DeleteFunc(r.Balance.Settings, func(s *Setting) bool { return s.Worst == nil })
	slices.SortStableFunc(settings, func(a, b *Setting) int {
		return cmp.Or(class(b)-class(a), cmp.Compare(r.Unfairness(a.Worst), r.Unfairness(b.Worst)))
	})
	r.Balance.Settings = settings
	return nil
}

// requirement returns the test of `require`, which is safe for concurrent use.
func (r *Results) requirement() func(*Row) (bool, error) {
	e := r.Experiment
	if e.Balance.Require == "" {
		return func(*Row) (bool, error) { return true, nil }
	}
	variables := experiment.KeyVariables(e, func(row *Row) *experiment.Cell { return row.Cell })
	for _, c := range e.Columns() {
		variables[c.Name] = experiment.Variable[*Row]{Value: func(row *Row) sim.Value { return r.Value(row, c) }}
	}
	condition, err := experiment.Compile(e.Balance.Require, variables)
	var mu sync.Mutex
	return func(row *Row) (bool, error) {
		if err != nil {
			return false, err
		}
		mu.Lock()
		defer mu.Unlock()
		return condition.Holds(row)
	}
}
