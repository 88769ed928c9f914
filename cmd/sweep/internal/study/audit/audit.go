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
	*experiment.Cell
	Verdict stats.Verdict

	tests      []*test
	given, top *test
	// first has the two line-ups behind the verdict, and second has all.
	first, second *trial
	judged        *trial // the one that the top test's changes are from
}

// Judge plays for the verdicts, and then gives the other tests the games that are left.
func (s *Study) Judge(ctx context.Context, games *study.Evaluator) (*Audit, error) {
	a := &Audit{Study: s, e: games.Experiment}
	if err := a.lineUp(games); err != nil {
		return nil, err
	}
	spent, err := a.playVerdicts(ctx, games)
	if err != nil {
		return nil, err
	}
	// What is left of the budget is not known until the verdicts are finished.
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
		c := &Cell{Cell: &e.Cells[i], Verdict: stats.Undecided, tests: a.tests(e, &e.Cells[i])}
		c.given, c.top = c.tests[0], c.tests[a.rungs()]
		c.given.lineup = byKey[c.Key]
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
		a.Cells = append(a.Cells, c)
	}
	return nil
}

// verdictAlpha is each cell's part of the error that the confidence allows.
func (a *Audit) verdictAlpha() float64 { return (1 - a.e.Confidence) / float64(len(a.Cells)) }

// playVerdicts takes all open cells from look to look, and returns the games that
// it spent. It leaves a tenth of the budget, so that the other tests say something
// even where a verdict is out of reach.
func (a *Audit) playVerdicts(ctx context.Context, games *study.Evaluator) (spent int64, err error) {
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
		games.Status(a.standing(len(open)), more*perDeal)
		deals += more
		spent += more * perDeal
		scenariosOf := func(i int) []*experiment.Scenario { return open[i].first.scenarios() }
		err := games.Run(ctx, len(open), scenariosOf, func(task *study.Task, i int) error {
			c := open[i]
			_, err := c.first.playTo(task, deals)
			c.top.changes = c.first.changes(c.top, a.verdictAlpha())
			c.Verdict = judge(c.top.changes, a.Tolerance)
			return err
		})
		if err != nil {
			return 0, err
		}
		open = slices.DeleteFunc(open, func(c *Cell) bool { return c.Verdict != stats.Undecided })
	}
	return spent, nil
}

// standing words the verdicts so far, for the progress display.
func (a *Audit) standing(open int) string {
	c := a.Cells[0]
	switch {
	case len(a.Cells) > 1:
		return fmt.Sprintf("%s of %s have a verdict", words.Count(len(a.Cells)-open), words.Plural(len(a.Cells), "cell"))
	case c.top.changes == nil:
		return ""
	case open == 0:
		return fmt.Sprintf("verdict: %s; playing the other tests", c.Verdict)
	}
	return "the score moves " + words.Rates.Difference(decisive(c.top.changes, a.Tolerance).Interval)
}

// playTests gives every line-up of every cell the same deals. The store has only
// sums, so the two behind a verdict play their first deals again, to be compared
// with the others.
func (a *Audit) playTests(ctx context.Context, games *study.Evaluator, budget int64) error {
	var perDeal int64
	for _, c := range a.Cells {
		perDeal += int64(len(c.second.lineups))
	}
	games.Status(a.standing(a.count(stats.Undecided)), 0)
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

// measureTests bounds the tests besides the verdicts, all at once.
func (a *Audit) measureTests() {
	others := 0
	for _, c := range a.Cells {
		others += len(c.tests) - 2
	}
	alpha := (1 - a.e.Confidence) / float64(max(1, others))
	for _, c := range a.Cells {
		for _, t := range c.tests {
			if t != c.top {
				t.changes = c.second.changes(t, alpha)
			}
		}
		a.sharpenVerdict(c)
	}
}

// sharpenVerdict measures a verdict's changes over the deals that the other tests
// added. Bounds hold at every look at once, so the tighter of each is kept. A verdict
// once proved stands, and keeps its figures if the later ones would not show it.
func (a *Audit) sharpenVerdict(c *Cell) {
	if c.second.deals <= c.first.deals {
		return
	}
	later := c.second.changes(c.top, a.verdictAlpha())
	for i, earlier := range c.top.changes {
		in := &later[i].Interval
		in.Low = min(max(in.Low, earlier.Low), in.Value)
		in.High = max(min(in.High, earlier.High), in.Value)
	}
	if judge(later, a.Tolerance) == c.Verdict {
		c.top.changes, c.judged = later, c.second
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
	a.lineups.Effects = nil // the line-ups are no grid, even where they happen to fill one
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

// score returns a side's score in a test, with bounds that allow for stopping and
// for crashes. It reports false if no game finished.
func (a *Audit) score(t *test, side int) (stats.Interval, bool) {
	row := a.rows[t.lineup]
	if row == nil || !row.HasScore() {
		return stats.Interval{}, false
	}
	return row.Evidence(a.lineups.Experiment, overview.Score, side).Bound(1 - a.e.Confidence), true
}

// judgedScore returns a side's score in one of the two tests behind a cell's
// verdict, over the same deals as the change between them.
func (a *Audit) judgedScore(c *Cell, t *test, side int) float64 {
	sums := &c.judged.total(t.lineup).Tally
	return summary.NewRow(a.lineups.Experiment, a.rows[t.lineup].Cell, sums).ScoreOf[side].Mean
}

// change returns the one that a test is reported by. It reports false if there is none.
func (a *Audit) change(t *test) (change, bool) {
	if len(t.changes) == 0 {
		return change{}, false
	}
	c := decisive(t.changes, a.Tolerance)
	return c, c.known()
}
