package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/answer"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/cells"
	"sweep/cmd/sweep/internal/summary"
	"sweep/cmd/sweep/internal/words"
	"sweep/stats"
)

// A view words the answer.
type view struct {
	*cells.View
	c *Comparison
}

func describe(games *study.Evaluator, c *Comparison) *answer.Answer {
	v := &view{View: cells.NewView(c.Summary), c: c}
	a := v.Begin(games, c.tables()...)
	a.Findings = v.findings()
	a.Headline = len(v.shownContests()) == 1
	a.Brief = v.brief()
	a.Sections = slices.Concat(v.contestSections(cells.LongListing), v.crossSections(cells.LongListing))
	a.Figures = slices.Concat(v.forests(), v.crossFigures())
	a.Cells.OmitRates, a.Cells.OmitEffects = len(c.CrossTables) > 0, true
	if c.Measure != cells.Score {
		a.Cells.Chief = c.Measure
	}
	const featured = 6
	for _, contest := range c.Contests[:min(featured, len(c.Contests))] {
		a.Cells.Feature(c.leadingRow(contest))
	}
	a.Cells.Feature(v.LeadExtremes())
	if !a.Unfinished {
		v.warn(a)
	}
	a.CheckFailure = c.checkFailure()
	return a
}

// leadingRow returns a cell in which a contest's best agent plays, or nil.
func (c *Comparison) leadingRow(contest *Contest) *summary.Row {
	e := c.Experiment
	axis := e.SideKey(contest.Side).Axis
	want := slices.Clone(e.Cells[contest.Cell].At)
	for _, row := range c.Rows {
		want[axis] = row.Cell.At[axis]
		if slices.Equal(row.Cell.At, want) && e.Agent(row.Cell, contest.Side).Name == contest.Standings[0].Agent {
			return row
		}
	}
	return nil
}

func (v *view) warn(a *answer.Answer) {
	e := v.Experiment
	byWins := v.c.Measure == cells.Score || v.c.Measure == cells.WinRate
	if byWins && v.Leads != nil && v.AlwaysWon() {
		a.Warnf("The %s won every game, so wins cannot tell these agents apart. Under [compare], set metric = %q, and lower_is_better if less is better.", e.SideName(), e.MeasureName(v.Leads[0]))
	}
	open := 0
	for _, d := range v.c.Differences() {
		if d.Verdict == stats.Undecided && d.Games >= e.MaxGames {
			open++
		}
	}
	if open > 0 {
		a.Warnf("At the cap of %s, %s stayed undecided. Raise max_games (--games), or widen the margin.", words.Plural(e.MaxGames, "deal"), words.Plural(open, "comparison"))
	}
}

func (c *Comparison) checkFailure() string {
	all := c.Differences()
	failed := 0
	for _, d := range all {
		if d.Verdict != stats.Better {
			failed++
		}
	}
	if failed == 0 && len(all) > 0 {
		return ""
	}
	return fmt.Sprintf("not proved better than %s in %s of %s", cmp.Or(c.Baseline, "its rival"), words.Count(failed), words.Plural(len(all), "comparison"))
}

// name says who is compared, and where.
func (v *view) name(c *Contest) string {
	name := words.Capital(v.seat(c.Side))
	if c.Opponent != "" {
		name += " against " + c.Opponent
	}
	if c.Setting != "" {
		name += ", at " + c.Setting
	}
	return name
}

// seat says from where a side's agents played.
func (v *view) seat(side int) string {
	name := v.Experiment.Game.Sides[side].Name
	switch {
	case !v.c.BothSeats:
		return "as " + name
	case len(v.c.Sides) == 2 && !v.sameAgents():
		return "from both seats (the agents of " + name + ")"
	}
	return "from both seats"
}

// shownContests returns the contests worth showing. Where deals are played from both
// seats, the second side's repeat the first's if it has the same agents.
func (v *view) shownContests() []*Contest {
	mirrored := v.c.BothSeats && len(v.c.Sides) == 2 && v.sameAgents() && v.Experiment.FullGrid()
	return slices.DeleteFunc(slices.Clone(v.c.Contests), func(c *Contest) bool { return mirrored && c.Side == 1 })
}

func (v *view) sameAgents() bool {
	return slices.Equal(v.Experiment.AgentNames(0), v.Experiment.AgentNames(1))
}

// measureLabel names the figure that a contest compares.
func (v *view) measureLabel(c *Contest) string {
	e := v.Experiment
	label := e.MeasureLabel(c.Side, v.c.Measure)
	if owner, rest := e.Owner(v.c.Measure); owner >= 0 {
		return "mean own " + rest
	}
	if v.c.BothSeats {
		return strings.TrimPrefix(label, e.Game.Sides[c.Side].Name+" ")
	}
	return label
}
