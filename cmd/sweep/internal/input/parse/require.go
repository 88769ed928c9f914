package parse

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/condition"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
)

// A Requirement is [balance]'s require, split into what games can prove and the rest.
type Requirement struct {
	// Goals has at most one goal for each measure, and all are about the reported side.
	// [experiment.AddGoal] joins them to others.
	Goals []experiment.Goal `json:"goals,omitempty"`
	// Rest is a condition with all that is no goal, or "". It can be tested only on the
	// figures seen, so nothing may call it proved.
	Rest string `json:"rest,omitempty"`
	// Advice is set with Rest. It names that, and says what to write in its place, as in
	// "games cannot prove draws == 0; in its place write …".
	Advice string `json:"advice,omitempty"`
}

// ReadRequire reads [balance]'s require, and is zero if there is none. Of the comparisons
// that `and` joins, these become goals when they are compared with a number: score, win_rate,
// wins / games, end_REASON / games, and METRIC_mean if the metric has limits.
//
// Check says that --check will act on the answer. Anything else is then an error, which says
// what to write in its place.
func (f *File) ReadRequire(check bool) (Requirement, error) {
	node := f.Root.Get("balance").Get("require")
	var text string
	if err := toml.Optional(node, &text, (*toml.Node).Text); err != nil || text == "" {
		return Requirement{}, err
	}
	r, err := SplitRequire(f.Experiment, text)
	if err != nil {
		return r, node.Errorf("%w", err)
	}
	if check && r.Rest != "" {
		return r, node.Errorf("--check passes only what is proved, and %s", r.Advice)
	}
	return r, nil
}

// SplitRequire is [File.ReadRequire] for the text of a require.
func SplitRequire(e *experiment.Experiment, text string) (r Requirement, err error) {
	terms, err := condition.Terms(text)
	if err != nil {
		return r, err
	}
	var rest, advice []string
	for _, term := range terms {
		goal, provable := goalOf(e, term.Limit)
		if provable {
			r.Goals = experiment.AddGoal(r.Goals, goal)
			continue
		}
		rest = append(rest, "("+term.Text+")")
		advice = append(advice, fmt.Sprintf("games cannot prove %s; %s", term.Text, inItsPlace(e, term)))
	}
	for _, goal := range r.Goals {
		if goal.Min != nil && goal.Max != nil && *goal.Min >= *goal.Max {
			return r, fmt.Errorf("this leaves no range for %s to lie in", e.MeasureName(goal.Measure))
		}
	}
	r.Rest = strings.Join(rest, " and ")
	r.Advice = strings.Join(advice, "; and ")
	return r, nil
}

// goalOf reports false if no goal that games can prove says what a limit does.
func goalOf(e *experiment.Experiment, limit *condition.Limit) (experiment.Goal, bool) {
	m, found := limitedMeasure(e, limit)
	if !found || lacksLimits(e, m) {
		return experiment.Goal{}, false
	}
	goal := experiment.Goal{Measure: m}
	end, inwards := &goal.Min, math.Inf(1)
	if limit.Upper {
		end, inwards = &goal.Max, math.Inf(-1)
	}
	number := limit.Number
	if limit.Strict { // a goal includes its ends
		number = math.Nextafter(number, inwards)
	}
	*end = &number
	return goal, true
}

// limitedMeasure returns the measure that a limit is on, if it is on one.
func limitedMeasure(e *experiment.Experiment, limit *condition.Limit) (experiment.Measure, bool) {
	if limit == nil {
		return experiment.Measure{}, false
	}
	c, found := findColumn(e, limit.Name)
	m := experiment.Measure{Stat: c.Stat, Index: c.Index}
	switch c.Stat {
	case experiment.Wins:
		m.Stat = experiment.WinRate
		found = found && strings.EqualFold(limit.Per, "games")
	case experiment.Ended:
		found = found && strings.EqualFold(limit.Per, "games")
	default:
		found = found && limit.Per == ""
	}
	return m, found && e.HasMeasure(m)
}

func findColumn(e *experiment.Experiment, name string) (experiment.Column, bool) {
	for _, c := range e.Columns() {
		if strings.EqualFold(c.Name, name) {
			return c, true
		}
	}
	return experiment.Column{}, false
}

func lacksLimits(e *experiment.Experiment, m experiment.Measure) bool {
	_, declared := e.Game.Limits[e.MeasureName(m)]
	return m.Stat == experiment.Mean && !declared
}

// inItsPlace suggests a comparison that is proved as a goal, on the first result that a term names.
// It suggests no [goals], since a file that has those is not judged for fairness unless they say so.
func inItsPlace(e *experiment.Experiment, term condition.Term) string {
	var columns []experiment.Column
	for _, name := range term.Names {
		if c, found := findColumn(e, name); found {
			columns = append(columns, c)
		}
	}
	if columns == nil {
		return "it is about keys alone, so put it in where, at the top of the file"
	}
	c := columns[max(0, slices.IndexFunc(columns, func(c experiment.Column) bool { return c.Stat != experiment.Games }))]
	example := "win_rate >= 0.45"
	switch c.Stat {
	case experiment.Mean, experiment.SD, experiment.Min, experiment.Median, experiment.Max:
		m := experiment.Measure{Stat: experiment.Mean, Index: c.Index}
		name := e.MeasureName(m)
		sign, number := "<=", 20.0
		if term.Limit != nil {
			number = term.Limit.Number
		}
		if term.Limit != nil && !term.Limit.Upper {
			sign = ">="
		}
		example = fmt.Sprintf("%s_mean %s %v", name, sign, number)
		if lacksLimits(e, m) {
			example += ", and declare limits for " + name
		}
	case experiment.Ended, experiment.Draws:
		end := "REASON"
		if c.Stat == experiment.Ended {
			end = e.Game.Ends[c.Index]
		}
		example = fmt.Sprintf("end_%s / games <= 0.01", end)
	}
	return "in its place write a limit on a rate or a mean, such as " + example
}
