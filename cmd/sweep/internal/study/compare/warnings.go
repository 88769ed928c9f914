package compare

import (
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/tally"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
)

// A failure is the games of one rotation that were forfeited in one way, or that crashed.
type failure struct {
	rotation study.Rotation
	games    tally.End
}

// failures returns those of the totals, but for the first few that were added.
func (t *totals) failures(skip int) (all []failure) {
	for _, r := range t.rotations[skip:] {
		games := &t.of(r).Tally
		forfeits := games.Ends[min(len(games.Ends), t.comparison.experiment.OwnEnds):]
		for _, end := range append(slices.Clone(forfeits), games.Crashes.End()) {
			if end.Games > 0 {
				all = append(all, failure{r, end})
			}
		}
	}
	return all
}

// warn adds what limits the answer.
func (c *Comparison) warn(a *answer.Answer, shown []*Contest) {
	c.warnOfFailures(a)
	c.warnOfUnusedCells(a)
	if a.Unfinished {
		return
	}
	c.warnOfSureWins(a)
	var open []*Pair
	for _, contest := range shown {
		open = append(open, contest.unsettled...)
	}
	blocked := study.Filter(open, func(p *Pair) bool { return p.blocked })
	if blocked != nil && math.IsInf(blocked[0].Bounds.High, 1) {
		a.Warnf("Nothing can be proved of %s, since it has no limits that all of these games keep to. "+
			"Declare wide enough limits.", c.experiment.MeasureName(c.study.Measure))
	} else if blocked != nil {
		a.Warnf("Forfeits, crashes or nulls leave %s open, such as that of %s with %s, and more deals are unlikely "+
			"to help. Mend their cause.", words.Plural(len(blocked), "comparison"), blocked[0].A, blocked[0].B)
	}
	if capped := len(open) - len(blocked); capped > 0 {
		a.Warnf("At the cap of %s, %s stayed undecided. Raise max_games (--games), or widen the margin.",
			words.Plural(c.experiment.MaxGames, "deal"), words.Plural(capped, "comparison"))
	}
}

func (c *Comparison) warnOfFailures(a *answer.Answer) {
	var games int64
	var example failure
	for _, s := range c.settings {
		for _, f := range s.unlisted {
			games += f.games.Games
			example = f
		}
	}
	if games == 0 {
		return
	}
	see := "See one:"
	if example.rotation.Swapped {
		see = "To see one, add --swap to:"
	}
	a.Warnings = append(a.Warnings, answer.Warning{
		Text: fmt.Sprintf("A forfeit or a crash ended %s in other seatings or deals than summary.csv counts. %s",
			words.Plural(games, "game"), see),
		Replay: &answer.Game{Cell: example.rotation.Cell, Number: example.games.First},
	})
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
	unused := study.Filter(indexes(len(used)), func(cell int) bool { return !used[cell] })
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
