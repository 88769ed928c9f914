package audit

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/stats"
)

// An Audit is the tests of an experiment's cells.
type Audit struct {
	*Study
	e *experiment.Experiment
	// Cells is indexed like the experiment's.
	Cells []*Cell
	// lineups has a row for each line-up with games, and rows finds them.
	lineups *summary.Summary
	rows    map[*experiment.Invented]*summary.Row
}

// A Cell is the audit of one of the file's cells.
type Cell struct {
	Number  int
	Verdict stats.Verdict

	tests      []*test
	given, top *test
	// lastSteps has the test in which each side reaches its top rung.
	lastSteps []*test
	// first plays as given and the top level, and second plays all line-ups.
	first, second *trial
	judged        *trial // the one that the deciding test's changes are from
	// deciding is the level that the verdict is about: the top, unless only a lower one is fragile.
	deciding *test
	// lapse is the highest level below the top that is proved to leave the tolerance, or nil.
	// Levels below the agents given do not count.
	lapse *test
}

// Judge plays the top levels, gives the other tests the games that are left, and finds the verdicts.
func (s *Study) Judge(ctx context.Context, games *study.Evaluator) (*Audit, error) {
	a := &Audit{Study: s, e: games.Experiment}
	if err := a.lineUp(games); err != nil {
		return nil, err
	}
	spent, err := a.playTopLevels(ctx, games)
	if err != nil {
		return nil, err
	}
	// What is left of the budget is not known until the top levels are finished.
	if !games.Unfinished() {
		if err := a.playTests(ctx, games, s.Budget-spent); err != nil {
			return nil, err
		}
	}
	a.measureTests()
	a.summarise()
	return a, nil
}

// lineUp gives every test a cell that can be played and replayed: one of the
// file's, if that has the same games.
func (a *Audit) lineUp(games *study.Evaluator) error {
	e := a.e
	byKey := map[string]*experiment.Invented{}
	for i := range e.Cells {
		c := &e.Cells[i]
		byKey[c.Key] = &experiment.Invented{Number: c.Number, Setting: e.Setting(c), Identity: c.Identity}
	}
	for i := range e.Cells {
		c := a.newCell(e, &e.Cells[i])
		c.given.lineup = byKey[e.Cells[i].Key]
		for _, t := range c.tests[1:] {
			invented, err := games.Invent(t.setting)
			if err != nil {
				return err
			}
			if invented.Refusal != "" {
				return fmt.Errorf("%s cannot be played by %s: %s", e.Describe(i), agentNames(t.setting), invented.Refusal)
			}
			if byKey[invented.Key] == nil {
				byKey[invented.Key] = invented
			}
			t.lineup = byKey[invented.Key]
		}
		// A block starts again if a later line-up is far slower than its first. So the
		// top level, likely to be the slowest, goes first.
		c.first = newTrial(games, c.top, c.given)
		c.second = newTrial(games, append([]*test{c.top}, c.tests...)...)
		c.judged = c.first
		c.deciding = c.top
		a.Cells = append(a.Cells, c)
	}
	return nil
}

// topAlpha is each cell's part of the error that the confidence allows the top levels.
func (a *Audit) topAlpha() float64 { return stats.ErrorShare(a.e.Confidence, len(a.Cells)) }

// playTopLevels takes the cells from look to look until each is proved to stay within the
// tolerance or to leave it, and returns the games that it spent. It leaves a tenth of the
// budget, so that the other tests say something even where that is out of reach.
func (a *Audit) playTopLevels(ctx context.Context, games *study.Evaluator) (spent int64, err error) {
	allowed := max(a.Budget-a.Budget/10, leastBudget(a.e))
	open := slices.Clone(a.Cells)
	for deals := int64(0); len(open) > 0 && !games.Unfinished(); {
		var perDeal int64
		for _, c := range open {
			perDeal += int64(len(c.first.lineups))
		}
		more := min(stats.NextLook(deals)-deals, (allowed-spent)/perDeal)
		if more == 0 {
			break
		}
		games.Status(words.Plural(len(open), "cell")+" still open on the top rung", more*perDeal)
		deals += more
		spent += more * perDeal
		scenariosOf := func(i int) []*experiment.Scenario { return open[i].first.scenarios() }
		err := games.Run(ctx, len(open), scenariosOf, func(task *study.Task, i int) error {
			c := open[i]
			_, err := c.first.playTo(task, deals)
			c.top.changes = c.first.changes(c.top, a.topAlpha())
			return err
		})
		if err != nil {
			return 0, err
		}
		open = slices.DeleteFunc(open, func(c *Cell) bool { return proveAll(c.top.changes, a.stays()) != stats.Open })
	}
	return spent, nil
}

// playTests gives every line-up of every cell the same deals. The store has only
// sums, so the two of the first trial play their first deals again, to be compared
// with the others.
func (a *Audit) playTests(ctx context.Context, games *study.Evaluator, budget int64) error {
	var perDeal int64
	for _, c := range a.Cells {
		perDeal += int64(len(c.second.lineups))
	}
	games.Status("playing the other tests", 0)
	scenariosOf := func(i int) []*experiment.Scenario { return a.Cells[i].second.scenarios() }
	return games.Run(ctx, len(a.Cells), scenariosOf, func(task *study.Task, i int) error {
		for span := range study.Looks(budget / perDeal) {
			played, err := a.Cells[i].second.playTo(task, span.Last)
			if !played {
				return err
			}
		}
		return nil
	})
}

// measureTests bounds the tests besides the top levels, all at once, and gives the verdicts.
func (a *Audit) measureTests() {
	others := 0
	for _, c := range a.Cells {
		others += len(c.tests) - 2
	}
	alpha := stats.ErrorShare(a.e.Confidence, others)
	for _, c := range a.Cells {
		for _, t := range c.tests {
			if t != c.top {
				t.changes = c.second.changes(t, alpha)
			}
		}
		a.sharpenTop(c)
		c.Verdict = a.verdict(c.top.changes, changesOf(c.testsOf(bestResponse)))
		a.judgeLowerLevels(c)
	}
}

// judgeLowerLevels finds a result that fails on the way up, though it is back on the top rung.
// That is fragile if the agents given are on the ladder. If they are not, the rung may be weaker play.
func (a *Audit) judgeLowerLevels(c *Cell) {
	levels := c.testsOf(level)
	given := slices.IndexFunc(levels, func(t *test) bool { return t.lineup == c.given.lineup })
	for _, t := range levels[given+1:] {
		if t != c.top && proveAll(t.changes, a.stays()) == stats.Disproved {
			c.lapse = t
		}
	}
	if c.lapse != nil && given >= 0 && c.Verdict != Fragile {
		c.Verdict = Fragile
		c.deciding = c.lapse
		c.judged = c.second
	}
}

// sharpenTop measures the top level over the deals that the other tests added. Bounds hold
// at every look at once, so the tighter of each is kept. What is once proved stands, and
// keeps its figures if the later ones would not show it.
func (a *Audit) sharpenTop(c *Cell) {
	if c.second.deals <= c.first.deals {
		return
	}
	later := c.second.changes(c.top, a.topAlpha())
	for i, earlier := range c.top.changes {
		in := &later[i].bounds
		in.Low = min(max(in.Low, earlier.bounds.Low), in.Value)
		in.High = max(min(in.High, earlier.bounds.High), in.Value)
	}
	if proveAll(later, a.stays()) == proveAll(c.top.changes, a.stays()) {
		c.top.changes = later
		c.judged = c.second
	}
}

// summarise makes a row of each line-up, from the trial that played it longest.
func (a *Audit) summarise() {
	longest := map[*experiment.Invented]*trial{}
	for _, c := range a.Cells {
		for _, r := range []*trial{c.first, c.second} {
			for _, lineup := range r.lineups {
				if longest[lineup] == nil || r.deals > longest[lineup].deals {
					longest[lineup] = r
				}
			}
		}
	}
	lineups := slices.SortedFunc(maps.Keys(longest), func(x, y *experiment.Invented) int { return x.Number - y.Number })
	a.lineups = summary.New(a.e.WithCells(lineups))
	a.rows = map[*experiment.Invented]*summary.Row{}
	for i, lineup := range lineups {
		total := longest[lineup].total(lineup)
		a.rows[lineup] = a.lineups.SetRow(i, &total.Tally, total.Stale)
	}
	a.lineups.Finish()
	a.lineups.Sequential = true
}

// count returns the number of cells with a verdict.
func (a *Audit) count(verdict stats.Verdict) (n int) {
	for _, c := range a.Cells {
		if c.Verdict == verdict {
			n++
		}
	}
	return n
}

// games returns the number that a test played.
func (a *Audit) games(t *test) int64 {
	if row := a.rows[t.lineup]; row != nil {
		return row.Games
	}
	return 0
}

// score returns a side's score in a test, with bounds that allow for stopping, crashes
// and forfeits. It reports false if no game finished.
func (a *Audit) score(t *test, side int) (stats.Interval, bool) {
	row := a.rows[t.lineup]
	if row == nil || !row.HasScore() {
		return stats.Interval{}, false
	}
	return row.Evidence(a.lineups.Experiment, overview.Score, side).Bound(stats.ErrorShare(a.e.Confidence, 1)), true
}
