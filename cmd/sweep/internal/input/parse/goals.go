package parse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
)

// GoalsTable names the table that several studies share.
const GoalsTable = "goals"

// ReadGoals reads that table, and notes whose score is to be judged.
func (f *File) ReadGoals() error {
	e, table := f.Experiment, f.Root.Get(GoalsTable)
	e.Fair.EverySeat = len(e.Game.Sides) >= 3 && f.Root.Get("side") == nil
	entries, err := table.Entries()
	if err != nil {
		return err
	}
	if table != nil && len(entries) == 0 {
		return table.Errorf("this lists no goal; add one such as score = { min = 0.48, max = 0.52 }")
	}
	for _, entry := range entries {
		if f.isRosterGoal(entry.Name) {
			if err := f.readRosterGoal(entry); err != nil {
				return err
			}
			continue
		}
		goal, err := f.readGoal(entry)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(e.Goals, func(g experiment.Goal) bool { return g.Measure == goal.Measure }) {
			return entry.Errorf("%s has a goal already; give its min and max together", e.MeasureName(goal.Measure))
		}
		e.Goals = append(e.Goals, goal)
	}
	return nil
}

func (f *File) readGoal(entry *toml.Node) (experiment.Goal, error) {
	measure, found := f.Experiment.FindWithPercentiles(entry.Name)
	if !found {
		if err := f.misplaced(entry, ""); err != nil {
			return experiment.Goal{}, err
		}
		return experiment.Goal{}, entry.Errorf("no measure has this name; %s", f.measureAdvice(entry.Name))
	}
	if measure.Stat == experiment.Ended && measure.Index == 0 && f.endsAreUnread() {
		return experiment.Goal{}, entry.Errorf("every game counts as this ending, whatever it prints; %s", listTheEnds)
	}
	return readRange(entry, measure)
}

// readRange reads the min and the max of a goal on a measure.
func readRange(entry *toml.Node, measure experiment.Measure) (experiment.Goal, error) {
	if entry.Kind != toml.Table || len(entry.Items) == 0 {
		example := "min = 0.1, max = 0.2"
		if !measure.Scale().Rate {
			example = "min = 20, max = 25"
		}
		return experiment.Goal{}, entry.Errorf("give a min, a max or both, as in %s = { %s }", entry.Name, example)
	}
	goal := experiment.Goal{Measure: measure}
	limit := goalLimit(measure)
	err := cmp.Or(
		entry.Only("min", "max"),
		toml.Optional(entry.Get("min"), &goal.Min, limit),
		toml.Optional(entry.Get("max"), &goal.Max, limit),
	)
	if err != nil {
		return experiment.Goal{}, err
	}
	if goal.Min != nil && goal.Max != nil && *goal.Min >= *goal.Max {
		return experiment.Goal{}, entry.Errorf("min must be less than max, " +
			"since games can only prove that a mean lies in a range")
	}
	return goal, nil
}

var nearPercentile = regexp.MustCompile(`_(median|p[0-9.]+)$`)

const listTheEnds = `list the ways in which a game can end under [external], as in ends = ["done", "timeout"]`

// endsAreUnread reports whether the game is run once and has only the default ending.
func (f *File) endsAreUnread() bool {
	game := f.Experiment.External
	return game != nil && game.Command.Once && slices.Equal(game.Info.Ends, []string{experiment.DefaultEnd})
}

// measureAdvice says what to do about a name that no measure has.
func (f *File) measureAdvice(name string) string {
	switch name := strings.ToLower(name); {
	case name == "end_error":
		return `to count the games that crash, put on_error = "count" at the top of the file`
	case strings.HasPrefix(name, "end_") && f.endsAreUnread():
		return listTheEnds
	case nearPercentile.MatchString(name):
		return "a percentile is a metric's name and then _median, or one of _p1 to _p99"
	}
	names, _ := f.Experiment.Measures()
	return words.Suggest(name, names)
}

// goalLimit reads the min or the max of a goal on a measure.
func goalLimit(m experiment.Measure) toml.Reader[*float64] {
	return func(n *toml.Node) (*float64, error) {
		if m.Scale().Rate {
			rate, err := toml.Fraction(0, 1)(n)
			return &rate, err
		}
		value, err := readLimit(n)
		if err != nil {
			return nil, err
		}
		mean, isNumber := value.Number()
		if !isNumber {
			return nil, n.Errorf("use a number%s", toml.Unquote(value))
		}
		return &mean, nil
	}
}

// Measure reads the name of a measure, which may be a percentile.
func (f *File) Measure(n *toml.Node) (experiment.Measure, error) {
	name, err := n.Text()
	m, ok := f.Experiment.FindWithPercentiles(name)
	if err == nil && !ok {
		names, _ := f.Experiment.Measures()
		_, err = n.Choice("metric", names)
	}
	return m, err
}
