package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

func (a *Audit) describe(games *study.Evaluator) *answer.Answer {
	out := overview.NewView(a.lineups).Begin(games, answer.Table{File: "audit.csv", Field: "audit", Table: a.table()})
	out.Subtitle = fmt.Sprintf("%s: %s, %s, a budget of %s, seed %d",
		a.e.Game.Name, words.Plural(len(a.Cells), "cell"), words.Plural(a.rungs(), "rung"), words.Plural(a.Budget, "game"), a.e.Seed)
	ranked := a.worstFirst()
	chief := ranked[0]
	out.Findings = a.findings(chief, out.Unfinished)
	a.advise(out, chief)
	a.warn(out, ranked)
	out.Brief, out.Sections = a.brief(ranked), a.sections(ranked)
	out.Figures = a.figures(ranked)
	out.Cells.OmitRates, out.Cells.OmitEffects = true, true
	out.Cells.Feature(a.rows[chief.top.lineup], a.rows[chief.given.lineup])
	failure := fmt.Sprintf("the result is not proved to hold in %s of %s", words.Count(len(a.Cells)-a.count(Holds)), words.Plural(len(a.Cells), "cell"))
	for _, c := range a.Cells {
		out.Check.Add(c.Verdict.Proof(Holds), failure)
	}
	return out
}

// worstFirst ranks the cells by verdict, and then by how far their score moves.
func (a *Audit) worstFirst() []*Cell {
	moved := func(c *Cell) float64 {
		change, known := a.change(c.top)
		if !known {
			return -1
		}
		return math.Abs(change.Value)
	}
	return slices.SortedStableFunc(slices.Values(a.Cells), func(x, y *Cell) int {
		return cmp.Or(severity(y.Verdict)-severity(x.Verdict), cmp.Compare(moved(y), moved(x)))
	})
}

func (a *Audit) name(c *Cell) string { return a.e.Describe(c.Number - 1) }

func (a *Audit) sideName(side int) string { return a.e.Game.Sides[side].Name }

// warn says what makes a verdict mean less than it seems to.
func (a *Audit) warn(out *answer.Answer, ranked []*Cell) {
	var unclimbed []string
	for side, l := range a.Ladders {
		if len(l.Rungs) == 0 && len(a.e.AgentNames(side)) > 0 {
			unclimbed = append(unclimbed, a.sideName(side))
		}
	}
	if unclimbed != nil {
		out.Warnf("There is no ladder for %s, whose play stays as given in every test. List one under [audit] as ladder.%s.", words.List(unclimbed), unclimbed[0])
	}
	if i := slices.IndexFunc(ranked, a.foregone); i >= 0 {
		out.Warnf("In %s the %s is %s whoever plays, so the audit cannot tell good play from bad. Choose a setting that can be both won and lost.",
			a.name(ranked[i]), a.e.MeasureLabel(a.e.Side, overview.Score), words.Percent(a.rows[ranked[i].given.lineup].Score.Value))
	}
	if c, t := a.firstLoss(ranked, step); t != nil {
		out.Warnf("The ladder is out of order in %s: %s. List its rungs from the weakest to the strongest.", a.name(c), a.climb(t))
	}
	if c, t := a.firstLoss(ranked, bestResponse); t != nil {
		out.Warnf("The top rung is weaker than the agent given in %s: %s. So the verdict is not about better play; add a stronger rung.", a.name(c), a.climb(t))
	}
	if !out.Unfinished && a.Cells[0].second.deals == 0 {
		out.Warnf("The budget left no games for the tests besides the verdict. Raise it with --games.")
	}
}

// foregone reports whether the reported side won every game of a cell's tests, or
// lost every one, in enough games to mean something.
func (a *Audit) foregone(c *Cell) bool {
	const enough = 20
	given, _ := a.score(c.given, a.e.Side)
	if c.second.deals < enough || given.Value != 0 && given.Value != 1 {
		return false
	}
	return !slices.ContainsFunc(c.tests, func(t *test) bool {
		score, known := a.score(t, a.e.Side)
		return !known || score.Value != given.Value
	})
}

// firstLoss returns a test of a kind in which the side is proved to lose, and seems
// to lose more than the tolerance. It returns nil if there is none.
func (a *Audit) firstLoss(ranked []*Cell, kind string) (*Cell, *test) {
	for _, c := range ranked {
		for _, t := range a.measured(c, kind) {
			if change := t.changes[0]; change.High < 0 && change.Value < -a.Tolerance {
				return c, t
			}
		}
	}
	return nil, nil
}

// measured returns a cell's tests of a kind, if their changes are known.
func (a *Audit) measured(c *Cell, kind string) (tests []*test) {
	for _, t := range c.tests {
		if _, known := a.change(t); known && t.kind == kind {
			tests = append(tests, t)
		}
	}
	return tests
}

// scoreText words a side's score in a test, in one of the forms of a rate.
func (a *Audit) scoreText(t *test, side int, format func(words.Scale, stats.Interval) string) string {
	if in, ok := a.score(t, side); ok {
		return format(words.Rates, in)
	}
	return "none"
}
