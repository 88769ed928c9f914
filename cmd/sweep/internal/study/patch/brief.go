package patch

import (
	"maps"
	"slices"

	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/sheet"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/roster"
	"sweep/sim"
	search "sweep/stats/patch"
)

// A brief is an experiment in the search's terms. Each of its lists is like the problem's.
type brief struct {
	experiment *experiment.Experiment
	problem    search.Problem
	numbers    []number
	matchups   []matchup
	measures   []measure
	goals      []*roster.Result // of tournaments that are never played
	// cases has a listed cell for each value of across.
	cases []*experiment.Cell
	// required has the goals that each case has besides the file's.
	required []goal.Goal
}

// A number is a cell of a sheet, with its value at each of its steps.
type number struct {
	sheet.Cell
	values []sim.Value
}

// A matchup is one table of the roster in one case. Without a roster, table is 0.
type matchup struct{ at, table int }

// A measure is a subject, or with a roster the score of the name in one place of a table.
type measure struct {
	goal.Subject
	place int // or noPlace
}

const noPlace = -1

func newBrief(e *experiment.Experiment, s *Study) *brief {
	b := &brief{experiment: e, problem: search.Problem{MaxChanges: int(s.MaxChanges)}, required: goal.Stated(e, s.Required)}
	b.addNumbers()
	b.addGoals()
	// The check has a third of the budget, and spends most of it on a third of the matchups.
	b.problem.ProofGames = s.Budget / int64(max(3, len(b.matchups)))
	return b
}

// variedNumbers leaves out those whose owner does not play.
func variedNumbers(e *experiment.Experiment) []sheet.Cell {
	return study.Filter(e.Sheets.Varied(), func(c sheet.Cell) bool {
		return e.Roster == nil || c.Row.Owner == "" || words.Find(e.Roster.Names, c.Row.Owner) >= 0
	})
}

// The search weighs about so many steps of all numbers together, and from leastSteps to mostSteps
// of one number each way.
const allSteps, leastSteps, mostSteps = 4000, 4, 40

func (b *brief) addNumbers() {
	e, varied := b.experiment, variedNumbers(b.experiment)
	stepsEachWay := min(mostSteps, max(leastSteps, allSteps/2/len(varied)))
	reach := map[[2]string]int{} // by sheet and column
	var columns [][2]string
	for _, cell := range varied {
		column := [2]string{cell.Sheet.Source.Name, cell.Column}
		reach[column] = max(reach[column], cell.Range().Down, cell.Range().Up)
		indexIn(&columns, column)
	}
	for _, cell := range varied {
		column, r := [2]string{cell.Sheet.Source.Name, cell.Column}, cell.Range()
		n, own := search.Number{Column: slices.Index(columns, column), Owner: search.Everybody}, number{Cell: cell}
		if e.Roster != nil && cell.Row.Owner != "" {
			n.Owner = words.Find(e.Roster.Names, cell.Row.Owner)
		}
		for _, move := range search.Moves(r.Down, r.Up, stepsEachWay) {
			n.Steps = append(n.Steps, search.Step{Size: float64(move) / float64(reach[column]), Cost: 1})
			own.values = append(own.values, cell.Moved(move, r.Step))
		}
		b.problem.Numbers = append(b.problem.Numbers, n)
		b.numbers = append(b.numbers, own)
	}
}

// addGoals adds the goals in the order of each tournament's.
func (b *brief) addGoals() {
	for at, t := range roster.Listed(b.experiment) {
		t.Require(b.required)
		b.cases = append(b.cases, t.Cell)
		for _, r := range t.Goals {
			subject, name := r.AsGoal().Subject, slices.Index(t.Fields, r)
			var terms []search.Term
			for _, m := range r.Matchups {
				place := noPlace
				switch {
				case name >= 0 && t.Pairs == nil:
					place = slices.Index(m.Names, name)
				case name >= 0 || slices.Contains(t.Pairs, r):
					place = 0
				}
				term := b.term(matchup{at, slices.Index(t.Matchups, m)}, m.Names, measure{subject, place})
				term.Flip = name >= 0 && m.Names[place] != name
				terms = append(terms, term)
			}
			b.goals = append(b.goals, r)
			b.problem.Goals = append(b.problem.Goals, search.Goal{Terms: terms, Min: r.Range.Min, Max: r.Range.Max})
		}
	}
}

// term adds a matchup and a measure, if they are new. So the search plays only what some goal needs.
func (b *brief) term(m matchup, holders []int, of measure) search.Term {
	if holders == nil { // without a roster, one holder has all of the numbers
		holders = []int{0}
	}
	term := search.Term{Matchup: indexIn(&b.matchups, m), Measure: indexIn(&b.measures, of)}
	if term.Matchup == len(b.problem.Matchups) {
		b.problem.Matchups = append(b.problem.Matchups, search.Matchup{Holders: holders})
	}
	if term.Measure == len(b.problem.Measures) {
		b.problem.Measures = append(b.problem.Measures, search.Measure{Rate: of.Measure.Scale().Rate, Opposed: of.place != noPlace, Place: of.place})
	}
	return term
}

// indexIn finds an item in a list, and appends it if it is not there.
func indexIn[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item)
}

// changes returns a patch's values by their keys.
func (b *brief) changes(patch search.Patch) sim.Values {
	values := sim.Values{}
	for _, c := range patch {
		values[b.numbers[c.Number].Key] = b.numbers[c.Number].values[c.Step]
	}
	return values
}

// setting returns that of a case, with a patch.
func (b *brief) setting(at int, patch search.Patch) experiment.Setting {
	s := b.experiment.Setting(b.cases[at])
	maps.Copy(s.Values, b.changes(patch))
	return s
}
