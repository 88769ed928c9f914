package compare

import (
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// A view words the answer.
type view struct {
	*overview.View
	c *Comparison
}

func describe(games *study.Evaluator, c *Comparison) *answer.Answer {
	v := &view{View: overview.NewView(c.Summary), c: c}
	a := v.Begin(games, c.tables()...)
	a.Findings = v.findings()
	a.Headline = len(v.shownContests()) == 1
	a.Brief = v.brief()
	a.Sections = slices.Concat(v.contestSections(overview.LongListing), v.crossSections(overview.LongListing))
	a.Figures = slices.Concat(v.pickFigures(), v.forests(), v.crossFigures())
	// With no number to draw them along, the rates of --best would repeat its standings.
	repeated := c.Best && c.byWins() && !slices.ContainsFunc(v.Swept, func(k experiment.Key) bool { return k.Numeric() })
	a.Cells.OmitRates, a.Cells.OmitEffects = len(c.CrossTables) > 0 || repeated, true
	if c.Measure != overview.Score {
		a.Cells.Chief = c.Measure
	}
	const featured = 6
	for _, contest := range c.Contests[:min(featured, len(c.Contests))] {
		a.Cells.Feature(c.leadingRow(contest))
	}
	a.Cells.Keep = slices.Clone(a.Cells.Featured)
	a.Cells.Feature(v.LeadExtremes())
	v.advise(a)
	v.warn(a)
	if failure := c.checkFailure(a.Unfinished); failure != "" {
		a.Check.Add(stats.Open, failure)
	} else {
		a.Check.Add(stats.Proved, "")
	}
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
	if !v.c.Rotated {
		return "as " + name
	}
	seats := "from every seat"
	if len(v.Experiment.Game.Sides) == 2 {
		seats = "from both seats"
	}
	if len(v.c.Sides) > 1 && !v.sidesRepeat() {
		return seats + " (the agents of " + name + ")"
	}
	return seats
}

// shownContests returns the contests worth showing.
func (v *view) shownContests() []*Contest {
	repeat := v.sidesRepeat()
	return slices.DeleteFunc(slices.Clone(v.c.Contests), func(c *Contest) bool { return repeat && c.Side != 0 })
}

// sidesRepeat reports whether every side's contests are those of the first: seats
// rotate, and all sides have the same agents in every combination.
func (v *view) sidesRepeat() bool {
	e := v.Experiment
	differs := func(side int) bool { return !slices.Equal(e.AgentNames(side), e.AgentNames(0)) }
	return v.c.Rotated && len(v.c.Sides) == len(e.Game.Sides) && !slices.ContainsFunc(v.c.Sides, differs) && e.FullGrid()
}

// measureLabel names the figure that a contest compares.
func (v *view) measureLabel(c *Contest) string {
	e := v.Experiment
	label := e.MeasureLabel(c.Side, v.c.Measure)
	owner, rest := v.c.owner(e, v.c.Measure)
	switch {
	case owner >= 0 && v.c.Measure.Stat == experiment.Mean:
		return "mean own " + rest
	case owner >= 0:
		return "share of games with own " + rest
	case v.c.Rotated:
		return strings.TrimPrefix(label, e.Game.Sides[c.Side].Name+" ")
	}
	return label
}
