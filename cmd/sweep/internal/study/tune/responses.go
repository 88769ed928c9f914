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

// A response is one number that the search models: a subject at one value of across,
// or folded over all of them.
type response struct {
	subject goal.Subject
	goal    *goal.Goal // or nil
	fold    fold
	at      int // the value of across, if it is not folded
}

type fold int

const (
	notFolded fold = iota
	mean
	lowest
	highest
)

// mostApart is the most values of across that each get a model of their own.
// Beyond it, a goal is modelled by its lowest and its highest.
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

// goalsAt returns a cell's goals, narrowed or added to by `require`.
func (s *Study) goalsAt(e *experiment.Experiment, c *experiment.Cell) (goals []goal.Goal) {
	if e.Goals != nil || s.Objectives == nil {
		goals = goal.For(e, c)
	}
	for _, required := range goal.Stated(e, s.Required) {
		if g := findGoal(goals, required.Subject); g != nil {
			g.Min = max(g.Min, required.Min)
			g.Max = min(g.Max, required.Max)
		} else {
			goals = append(goals, required)
		}
	}
	return goals
}

func findGoal(goals []goal.Goal, subject goal.Subject) *goal.Goal {
	i := slices.IndexFunc(goals, func(g goal.Goal) bool { return g.Subject == subject })
	if i < 0 {
		return nil
	}
	return &goals[i]
}

// chooseResponses sets the responses and subjects, and the brief that is common to every
// value of `each`.
func (t *tuning) chooseResponses() {
	for i := range t.goals {
		g := &t.goals[i]
		t.subjects = append(t.subjects, g.Subject)
		if len(t.study.Across) <= mostApart {
			for at := range t.study.Across {
				t.responses = append(t.responses, response{subject: g.Subject, goal: g, at: at})
			}
			continue
		}
		if !math.IsInf(g.Min, 0) {
			t.responses = append(t.responses, response{subject: g.Subject, goal: g, fold: lowest})
		}
		if !math.IsInf(g.Max, 0) {
			t.responses = append(t.responses, response{subject: g.Subject, goal: g, fold: highest})
		}
	}
	for i, r := range t.responses {
		t.brief.Goals = append(t.brief.Goals, search.Goal{Measure: i, Min: r.goal.Min, Max: r.goal.Max})
	}
	for _, o := range t.study.Objectives {
		subject := t.subjectOf(o)
		i := slices.IndexFunc(t.responses, func(r response) bool { return r.subject == subject })
		if i < 0 {
			t.subjects = append(t.subjects, subject)
		}
		if i < 0 || len(t.study.Across) > 1 {
			i = len(t.responses)
			t.responses = append(t.responses, response{subject: subject, fold: mean})
		}
		t.brief.Objectives = append(t.brief.Objectives, search.Objective{Measure: i, Minimize: o.Minimize})
	}
	for _, r := range t.responses {
		t.brief.Shares = append(t.brief.Shares, r.subject.Measure.Scale().Rate)
	}
}

// read returns a response's reading from the cells of a setting. If `where` leaves out the
// response's own, the others stand in for it.
func (t *tuning) read(r response, cells []*trialCell) search.Reading {
	var readings []search.Reading
	for _, cell := range cells {
		reading := t.readCell(r, cell.row)
		if r.fold == notFolded && cell.at == r.at {
			return reading
		}
		readings = append(readings, reading)
	}
	byMean := func(a, b search.Reading) int { return cmp.Compare(a.Mean, b.Mean) }
	switch {
	case slices.ContainsFunc(readings, func(reading search.Reading) bool { return reading.N == 0 }):
		return search.Reading{}
	case r.fold == lowest:
		return slices.MinFunc(readings, byMean)
	case r.fold == highest:
		return slices.MaxFunc(readings, byMean)
	}
	var sum search.Reading
	for _, reading := range readings {
		sum.N += reading.N
		sum.Mean += reading.Mean / float64(len(readings))
		sum.Spread += reading.Spread
	}
	return sum
}

// readCell allows for goals that differ with the number of seats. The search has
// one range for a response, so the reading is moved to lie as it does in its own.
func (t *tuning) readCell(r response, row *summary.Row) search.Reading {
	reading := r.subject.Sample(row)
	if r.goal == nil {
		return reading
	}
	own := findGoal(t.study.goalsAt(t.list.Experiment, row.Cell), r.subject)
	switch {
	case own == nil: // the score of an empty seat, which is not judged
		reading.Mean = (max(r.goal.Min, 0) + min(r.goal.Max, 1)) / 2
	case own.Min != r.goal.Min:
		reading.Mean = min(max(reading.Mean+r.goal.Min-own.Min, 0), 1)
	}
	return reading
}

func (t *tuning) subjectOf(o Objective) goal.Subject {
	return goal.Subject{Measure: o.Measure, Side: t.games.Experiment.Side}
}
