package compare

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// failures counts games that were forfeited or crashed.
type failures struct {
	games int64
	// example is one of them, which is replayed with --swap if it is swapped.
	example answer.Game
	swapped bool
}

// add counts those of some rotations.
func (f *failures) add(played *totals, rotations []study.Rotation) {
	for _, r := range rotations {
		add := func(games, number int64) {
			f.merge(failures{games: games, example: answer.Game{Cell: r.Cell, Number: number}, swapped: r.Swapped})
		}
		total := &played.of(r).Tally
		for _, end := range played.comparison.experiment.ForfeitEnds() {
			if end < len(total.Ends) {
				add(total.Ends[end].Games, total.Ends[end].First)
			}
		}
		if total.Crashes.Games > 0 {
			add(total.Crashes.Games, total.Crashes.Numbers[0])
		}
	}
}

func (f *failures) merge(other failures) {
	if f.games == 0 {
		*f = other
	} else {
		f.games += other.games
	}
}

// warn adds what limits the answer.
func (c *Comparison) warn(a *answer.Answer, shown []*Contest) {
	c.warnOfFailures(a)
	c.warnOfUnusedCells(a)
	if a.Unfinished {
		return
	}
	c.warnOfSureWins(a)
	var blocked, capped []*Pair
	for _, contest := range shown {
		for _, p := range contest.unsettled {
			if p.blocked {
				blocked = append(blocked, p)
			} else {
				capped = append(capped, p)
			}
		}
	}
	c.warnOfBlocked(a, blocked)
	if capped == nil {
		return
	}
	open := words.Plural(len(capped), "comparison") + " stayed open"
	if c.best {
		open = fmt.Sprintf("%s could still be better than the pick by more than %s", words.Plural(len(capped), "rival"), c.scale.Amount(c.study.Margin))
	}
	a.Warnf("At the cap of %s, %s. Raise max_games (--games), or widen the margin.", words.Plural(c.experiment.MaxGames, "deal"), open)
}

func (c *Comparison) warnOfBlocked(a *answer.Answer, blocked []*Pair) {
	switch {
	case blocked == nil:
	case math.IsInf(blocked[0].Bounds.High, 1):
		a.Warnf("Nothing can be proved of %s, since it has no limits that all of these games keep to. Declare wide enough limits.",
			c.experiment.MeasureName(c.study.Measure))
	default:
		a.Warnf("Forfeits, crashes or nulls leave %s open, such as that of %s with %s, and more deals are unlikely to help. Mend their cause.",
			words.Plural(len(blocked), "comparison"), blocked[0].A, blocked[0].B)
	}
}

func (c *Comparison) warnOfFailures(a *answer.Answer) {
	var all failures
	for _, s := range c.settings {
		all.merge(s.unlisted)
	}
	if all.games == 0 {
		return
	}
	see := "See one:"
	if all.swapped {
		see = "To see one, add --swap to:"
	}
	a.Warnings = append(a.Warnings, answer.Warning{Replay: &all.example, Text: fmt.Sprintf(
		"A forfeit or a crash ended %s in other seatings or deals than summary.csv counts. %s", words.Plural(all.games, "game"), see)})
}

func (c *Comparison) warnOfUnusedCells(a *answer.Answer) {
	e := c.experiment
	for _, side := range c.study.Unjudged {
		a.Warnf("The agents of %s are not compared, since the baseline %s is not among them. Add it under [agents].",
			e.Game.Sides[side].Name, c.study.Baseline)
	}
	used := make([]bool, len(e.Cells))
	for _, s := range c.settings {
		for _, contest := range s.contests {
			for _, p := range slices.Concat(contest.places...) {
				used[p.cell] = true
			}
		}
	}
	unused := filter(indexes(len(used)), func(cell int) bool { return !used[cell] })
	if unused != nil {
		a.Warnf("No comparison uses %s, such as %s, since the agents do not all meet that opponent there. Check zip, where and empty seats.",
			words.Plural(len(unused), "cell"), e.Describe(unused[0]))
	}
}

// warnOfSureWins points to a metric where one side wins whoever plays.
func (c *Comparison) warnOfSureWins(a *answer.Answer) {
	e := c.experiment
	differs := func(p *Pair) bool { return p.Bounds.Value != 0 }
	if c.study.byWins() && e.Leads() != nil && c.Summary.AlwaysWon() && !slices.ContainsFunc(c.Pairs(), differs) {
		a.Warnf("Every game was won by %s, so wins cannot tell these agents apart. Under [compare], set metric = %q, and lower_is_better if less is better.",
			e.SideName(), e.MeasureName(e.Leads()[0]))
	}
}
