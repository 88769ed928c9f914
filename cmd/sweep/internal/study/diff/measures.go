package diff

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"sweep/cmd/sweep/internal/input/imported"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/summary"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/overview"
	"sweep/sim"
)

// A Comparison is one measure, in all the cells that both runs have.
type Comparison struct {
	Name, Side string
	Phrase     string // names it in a sentence
	Scale      words.Scale
	Tolerance  float64 // 0 if it has none
	// Changes has those that moved first, and each kind by size.
	Changes []*Change

	// These count the cells that have no change: scant those in which a run has too few values,
	// and unbounded those in which a metric with no limits lacks some, for a forfeit or a crash.
	scant, unbounded int
	// unlimited says that some changes are of a metric with no limits, and so approximate.
	unlimited bool
	// old and new are nil in a run that cannot have this ending.
	old, new *goal.Subject
}

// choose sorts the measures of both runs into the Diff's lists.
func (d *Diff) choose(options Options) error {
	names := options.Measures
	if names == nil {
		names = d.defaults()
	}
	for _, name := range names {
		if _, err := d.add(name); err != nil {
			return err
		}
	}
	for _, text := range options.Tolerances {
		if err := d.tolerate(text); err != nil {
			return fmt.Errorf("--tolerance %s: %w", text, err)
		}
	}
	all := options.Check && options.Measures == nil
	oldNames, _ := d.Old.Experiment.Measures()
	newNames, _ := d.New.Experiment.Measures()
	for _, name := range words.Distinct(slices.Concat(newNames, oldNames)) {
		comparisons := d.comparisons(name)
		switch {
		case d.named(name) != nil:
		case !all, comparisons == nil && name == "end_"+imported.Finished:
			d.Ignored = append(d.Ignored, name)
		case comparisons == nil:
			d.Unshared = append(d.Unshared, name)
		default:
			d.Others = append(d.Others, comparisons...)
		}
	}
	if all && !d.New.Experiment.Fair.EverySeat {
		d.Others = append(d.Others, d.otherSeats()...)
	}
	d.shareTolerance("score", "win_rate")
	d.shareTolerance("win_rate", "score")
	return nil
}

// shareTolerance gives one measure's tolerance to another that has none, if they are the
// same figure in every cell of both runs. The score is the win rate where no game is drawn.
func (d *Diff) shareTolerance(from, to string) {
	differ := func(row *summary.Row) bool {
		return !overview.Tied(row.Sample(overview.Score).Mean, row.Sample(overview.WinRate).Mean)
	}
	given := d.named(from)
	if given == nil || slices.ContainsFunc(d.Old.Rows, differ) || slices.ContainsFunc(d.New.Rows, differ) {
		return
	}
	for _, c := range d.all() {
		if c.Name == to && c.Side == given[0].Side {
			c.Tolerance = cmp.Or(c.Tolerance, given[0].Tolerance)
		}
	}
}

// defaults names the score and the leading metrics, if both runs have them.
func (d *Diff) defaults() []string {
	e := d.New.Experiment
	names := []string{"score"}
	for _, m := range e.Leads() {
		names = append(names, e.MeasureName(m))
	}
	shared := study.Filter(names, func(name string) bool { return d.comparisons(name) != nil })
	if len(shared) == 0 {
		return names[len(names)-1:] // for the error that it gives
	}
	return shared
}

// add chooses a measure, unless it is chosen already, and returns its comparisons.
func (d *Diff) add(name string) ([]*Comparison, error) {
	comparisons := d.comparisons(name)
	if comparisons == nil {
		known, _ := d.New.Experiment.Measures()
		return nil, fmt.Errorf("the runs do not both have %q; %s", name, words.Suggest(name, known))
	}
	if chosen := d.named(comparisons[0].Name); chosen != nil {
		return chosen, nil
	}
	d.Chosen = append(d.Chosen, comparisons...)
	return comparisons, nil
}

// all returns every measure that is compared, the chosen first.
func (d *Diff) all() []*Comparison { return slices.Concat(d.Chosen, d.Others) }

// named returns the chosen comparisons of a measure.
func (d *Diff) named(name string) []*Comparison {
	return study.Filter(d.Chosen, func(c *Comparison) bool { return c.Name == name })
}

// tolerate reads MEASURE=X.
func (d *Diff) tolerate(text string) error {
	name, number, found := strings.Cut(text, "=")
	if !found {
		return errors.New("give a measure and an amount, as in --tolerance score=0.02")
	}
	if strings.Contains(number, "=") {
		return errors.New("give each measure a --tolerance of its own")
	}
	comparisons, err := d.add(strings.TrimSpace(name))
	if err != nil {
		return err
	}
	amount, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	switch {
	case err != nil || !(amount > 0) || math.IsInf(amount, 1):
		return errors.New("use a number above 0 with a decimal point, in the measure's own units; for a rate, 2 points are 0.02")
	case comparisons[0].Scale.Rate && amount >= 1:
		return fmt.Errorf("a rate lies from 0 to 1, so write %v points as %.6g", amount, amount/100)
	case comparisons[0].Tolerance > 0:
		return fmt.Errorf("%s has a tolerance already", comparisons[0].Name)
	}
	for _, c := range comparisons {
		c.Tolerance = amount
	}
	return d.checkLimits(comparisons[0])
}

// checkLimits refuses a tolerance on a metric unless it has limits in both runs.
func (d *Diff) checkLimits(c *Comparison) error {
	lacksLimits := func(pair Pair) bool {
		return !evidence(d.Old, pair.Old, c.old).HasLimits() || !evidence(d.New, pair.New, c.new).HasLimits()
	}
	if !slices.ContainsFunc(d.Pairs, lacksLimits) {
		return nil
	}
	var extremes []float64
	for _, pair := range d.Pairs {
		for _, m := range []*summary.Metric{&pair.Old.Metrics[c.old.Measure.Index], &pair.New.Metrics[c.new.Measure.Index]} {
			if m.N > 0 {
				extremes = append(extremes, m.Min(), m.Max())
			}
		}
	}
	seen := "These runs have no value of it"
	if extremes != nil {
		seen = fmt.Sprintf("These runs have values from %v to %v", sim.NumberValue(slices.Min(extremes)), sim.NumberValue(slices.Max(extremes)))
	}
	cure := fmt.Sprintf("Write %q: {Low: sim.NumberValue(LEAST), High: sim.NumberValue(GREATEST)} in the Limits of the game's sim.Info, and run both again", c.Name)
	lacks := func(e *experiment.Experiment) bool { return e.Imported && e.Game.Limits[c.Name] == sim.Limits{} }
	if e := d.New.Experiment; lacks(e) || lacks(d.Old.Experiment) {
		cure = fmt.Sprintf("Import the games again with --limits %s=LEAST:GREATEST, with all that the rules allow", c.Name)
	} else if e.External != nil {
		cure = fmt.Sprintf("Write limits.%s = [LEAST, GREATEST] under [external], with all that the rules allow, and run both again", c.Name)
	}
	return fmt.Errorf("%s needs limits in both runs, or one rare game could move its mean by any amount. %s. %s", c.Name, seen, cure)
}

// comparisons returns nil for a measure that the runs do not both have, and otherwise
// one, unless it is a score by which every seat is judged.
func (d *Diff) comparisons(name string) []*Comparison {
	old, e := d.Old.Experiment, d.New.Experiment
	was, is := find(old, name), find(e, name)
	run, subject := e, is
	if is == nil {
		run, subject = old, was
	}
	// An ending that a run cannot have, such as a forfeit, never happened in it.
	if subject == nil || (was == nil || is == nil) && subject.Measure.Stat != experiment.Ended {
		return nil
	}
	if subject.Measure.Stat == experiment.Ended && (lacksEndings(old) || lacksEndings(e)) {
		return nil
	}
	comparisons := []*Comparison{{
		Name: run.MeasureName(subject.Measure), Side: e.SideName(), Phrase: subject.Phrase(run), Scale: subject.Measure.Scale(),
		old: was, new: is,
	}}
	if subject.Measure == overview.Score && e.Fair.EverySeat {
		comparisons = append(comparisons, d.otherSeats()...)
	}
	return comparisons
}

// lacksEndings reports whether a run was imported from a file that does not say how its games ended.
func lacksEndings(e *experiment.Experiment) bool {
	return e.Imported && slices.Equal(e.Game.Ends, []string{imported.Finished})
}

// find returns nil for a measure that a run lacks.
func find(e *experiment.Experiment, name string) *goal.Subject {
	m, found := e.FindMeasure(name)
	if !found {
		return nil
	}
	return &goal.Subject{Measure: m, Side: e.Side}
}

// otherSeats compares the scores that the reported side's does not imply.
func (d *Diff) otherSeats() (comparisons []*Comparison) {
	old, e := d.Old.Experiment, d.New.Experiment
	threeRivals := slices.ContainsFunc(e.Cells, func(c experiment.Cell) bool { return e.Rivals(&c) >= 3 })
	if !threeRivals || old.Game.NoWinners || e.Game.NoWinners {
		return nil
	}
	for side, s := range e.Game.Sides {
		oldSide := slices.IndexFunc(old.Game.Sides, func(was sim.Side) bool { return was.Name == s.Name })
		if side == e.Side || oldSide < 0 {
			continue
		}
		comparisons = append(comparisons, &Comparison{
			Name: "score", Side: s.Name, Phrase: e.MeasurePhrase(side, overview.Score), Scale: words.Rates,
			old: &goal.Subject{Measure: overview.Score, Side: oldSide}, new: &goal.Subject{Measure: overview.Score, Side: side},
		})
	}
	return comparisons
}
