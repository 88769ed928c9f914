package tune

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/stats/search"
)

// A track is one number that the search models: a subject at one value of across,
// or folded over all of them.
type track struct {
	goal.Subject
	goal *goal.Goal // or nil
	fold fold
	at   int // the value of across, if it is not folded
}

type fold int

const (
	notFolded fold = iota
	mean
	lowest
	highest
)

// mostApart is the most values of across that each get a model of their own.
// Beyond it, a goal is tracked by its lowest and its highest.
const mostApart = 4

// goalsOf returns a goal for each subject that has one in any of the experiment's
// cells. A brief with an objective has only those that it states.
func (s *Study) goalsOf(e *experiment.Experiment) (goals []goal.Goal) {
	for i := range e.Cells {
		for _, g := range s.goalsAt(e, &e.Cells[i]) {
			if findGoal(goals, g.Subject) == nil {
				goals = append(goals, g)
			}
		}
	}
	return goals
}

func (s *Study) goalsAt(e *experiment.Experiment, c *experiment.Cell) []goal.Goal {
	if e.Goals == nil && s.Objectives != nil {
		return nil
	}
	return goal.For(e, c)
}

func findGoal(goals []goal.Goal, subject goal.Subject) *goal.Goal {
	i := slices.IndexFunc(goals, func(g goal.Goal) bool { return g.Subject == subject })
	if i < 0 {
		return nil
	}
	return &goals[i]
}

// layTracks sets the tracks and subjects, and the brief that is common to every
// value of `each`.
func (t *tuning) layTracks() {
	e := t.games.Experiment
	for i := range t.goals {
		g := &t.goals[i]
		t.subjects = append(t.subjects, g.Subject)
		if len(t.Across) <= mostApart {
			for at := range t.Across {
				t.tracks = append(t.tracks, track{Subject: g.Subject, goal: g, at: at})
			}
			continue
		}
		if !math.IsInf(g.Min, 0) {
			t.tracks = append(t.tracks, track{Subject: g.Subject, goal: g, fold: lowest})
		}
		if !math.IsInf(g.Max, 0) {
			t.tracks = append(t.tracks, track{Subject: g.Subject, goal: g, fold: highest})
		}
	}
	for i, tr := range t.tracks {
		t.brief.Goals = append(t.brief.Goals, search.Goal{Measure: i, Min: tr.goal.Min, Max: tr.goal.Max})
	}
	for _, o := range t.Objectives {
		subject := goal.Subject{Measure: o.Measure, Side: e.Side}
		i := slices.IndexFunc(t.tracks, func(tr track) bool { return tr.Subject == subject })
		if i < 0 {
			t.subjects = append(t.subjects, subject)
		}
		if i < 0 || len(t.Across) > 1 {
			i = len(t.tracks)
			t.tracks = append(t.tracks, track{Subject: subject, fold: mean})
		}
		t.brief.Objectives = append(t.brief.Objectives, search.Objective{Measure: i, Minimize: o.Minimize})
	}
	for _, tr := range t.tracks {
		t.brief.Shares = append(t.brief.Shares, tr.Measure.Scale().Rate)
	}
}

// A played is a cell's row, with an experiment that has that cell.
type played struct {
	e   *experiment.Experiment
	row *summary.Row
}

// read returns a track's reading from a setting's cells, which are indexed by
// across. A cell that `where` leaves out is nil, and another stands in for it.
func (t *tuning) read(tr track, cells []*played) search.Reading {
	if tr.fold == notFolded && cells[tr.at] != nil {
		return t.readCell(tr, cells[tr.at])
	}
	var readings []search.Reading
	for _, cell := range cells {
		if cell != nil {
			readings = append(readings, t.readCell(tr, cell))
		}
	}
	byMean := func(a, b search.Reading) int { return cmp.Compare(a.Mean, b.Mean) }
	switch {
	case slices.ContainsFunc(readings, func(r search.Reading) bool { return r.N == 0 }):
		return search.Reading{}
	case tr.fold == lowest:
		return slices.MinFunc(readings, byMean)
	case tr.fold == highest:
		return slices.MaxFunc(readings, byMean)
	}
	var sum search.Reading
	for _, r := range readings {
		sum.N += r.N
		sum.Mean += r.Mean / float64(len(readings))
		sum.Spread += r.Spread
	}
	return sum
}

// readCell allows for goals that differ with the number of seats. The search has
// one range for a track, so the reading is moved to lie as it does in its own.
func (t *tuning) readCell(tr track, cell *played) search.Reading {
	reading := tr.Sample(cell.row)
	if tr.goal == nil {
		return reading
	}
	own := findGoal(t.goalsAt(cell.e, cell.row.Cell), tr.Subject)
	switch {
	case own == nil: // the score of an empty seat, which is not judged
		reading.Mean = (max(tr.goal.Min, 0) + min(tr.goal.Max, 1)) / 2
	case own.Min != tr.goal.Min:
		reading.Mean = min(max(reading.Mean+tr.goal.Min-own.Min, 0), 1)
	}
	return reading
}

// label names a track for a chart.
func (t *tuning) label(tr track) string {
	label := tr.Label(t.games.Experiment)
	switch {
	case len(t.Across) == 1:
		return label
	case tr.fold == notFolded:
		return label + " at " + t.Across[tr.at]
	}
	return label + [...]string{mean: ", on average", lowest: ", at its lowest", highest: ", at its highest"}[tr.fold]
}
