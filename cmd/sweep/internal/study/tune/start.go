package tune

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/goal"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/sim"
	"sweep/stats"
	"sweep/stats/search"
)

// This file reads `start`, today's setting, and holds the finalists against it.

// readStart returns nil if there is none. Without the key, a search of sheets alone starts
// from their numbers, if those can be played.
func (s *searchSpace) readStart(table *toml.Node) (search.Setting, error) {
	start := slices.Repeat(search.Setting{-1}, len(s.searched))
	if table == nil {
		outsideSheets := slices.ContainsFunc(s.searched, func(r space.Ranking) bool {
			_, inSheet := s.file.Experiment.Sheets.Find(r.Keys[0].Name)
			return !inSheet
		})
		if outsideSheets || s.completeStart(start) != nil {
			return nil, nil
		}
		return start, nil
	}
	if table.Kind != toml.Table {
		return nil, table.Errorf("give today's values, as in start = { ammo = 3 }")
	}
	start, err := s.readPlaces(table)
	if err != nil {
		return nil, err
	}
	if err := s.completeStart(start); err != nil {
		return nil, table.Errorf("%w", err)
	}
	return start, nil
}

// completeStart gives each key that has no place its usual value, and checks the whole setting.
func (s *searchSpace) completeStart(start search.Setting) error {
	var unknown []int
	for d, ranking := range s.searched {
		if start[d] >= 0 {
			continue
		}
		position := ranking.Keys[0].Values.Find(s.usualValue(ranking.Keys[0].Name))
		if position < 0 {
			unknown = append(unknown, d)
		}
		start[d] = ranking.Place(max(position, 0))
	}
	for each := range s.each.All {
		for _, d := range unknown {
			if !s.idle(d, s.points(start, each)) {
				return fmt.Errorf("add %s, since it has no default among the values that are searched", s.searched[d].Keys[0].Name)
			}
		}
	}
	if !s.shape.AddsUp(start) {
		return errors.New("these values do not add up to their total")
	}
	earlier := s.refusal
	defer func() { s.refusal = earlier }()
	s.refusal = nil
	for each := range s.each.All {
		if s.cells(start, each) == nil {
			return fmt.Errorf("this setting cannot be played: %w", cmp.Or(s.fault, s.refusal, errors.New("where leaves it out")))
		}
	}
	return nil
}

// usualValue returns a key's number in a sheet, or else the game's default, or the zero Value.
func (s *searchSpace) usualValue(name string) sim.Value {
	e := s.file.Experiment
	if cell, found := e.Sheets.Find(name); found {
		return cell.Value
	}
	for _, p := range e.Game.Params {
		if p.Name == name && p.Derive == nil && p.DefaultHelp == "" {
			return p.Default
		}
	}
	return sim.Value{}
}

// start returns the finalist that is today's setting, or nil.
func (run *searchRun) start() *candidate {
	if i := slices.IndexFunc(run.finalists, func(c *candidate) bool { return c.isStart }); i >= 0 {
		return run.finalists[i]
	}
	return nil
}

// rankAroundStart puts before the start only the finalists that improve on it, in their order.
func (t *tuning) rankAroundStart(run *searchRun) {
	start := run.start()
	if start == nil {
		return
	}
	better, rest := []*candidate{}, []*candidate{start}
	for _, f := range run.finalists {
		if f == start {
			continue
		}
		if t.improves(f, start) {
			better = append(better, f)
		} else {
			rest = append(rest, f)
		}
	}
	run.finalists = append(better, rest...)
}

// improves reports whether the check proves f better than the start: in the goals, or if both meet
// them, in an objective. One that has no bounds goes by its mean.
func (t *tuning) improves(f, start *candidate) bool {
	switch met := f.verdict == goal.Met; {
	case met != (start.verdict == goal.Met):
		return met
	case !met:
		return t.isNearerAGoal(f, start) && !t.isNearerAGoal(start, f)
	}
	return slices.ContainsFunc(t.study.Objectives, func(o Objective) bool {
		gain := t.gain(f, o)
		return !gain.Absent && (gain.Low > 0 || gain.Unbounded && gain.Value > 0)
	})
}

// isNearerAGoal reports whether b is proved to miss some goal by more than a does.
func (t *tuning) isNearerAGoal(a, b *candidate) bool {
	return slices.ContainsFunc(t.goals, func(g goal.Goal) bool {
		_, most := a.miss(g.Subject)
		least, _ := b.miss(g.Subject)
		return least > most
	})
}

// miss bounds how far a subject is from its goal, at the value of across where that is furthest.
func (c *candidate) miss(subject goal.Subject) (least, most float64) {
	for _, r := range c.results {
		switch {
		case r.Subject != subject:
		case r.Absent || r.Unbounded:
			most = math.Inf(1)
		default:
			least = max(least, r.Min-r.High, r.Low-r.Max)
			most = max(most, r.Min-r.Low, r.High-r.Max)
		}
	}
	return least, most
}

// gain returns how much better a finalist is than the start in an objective. Its bounds hold
// whenever those of the two settings do.
func (t *tuning) gain(f *candidate, o Objective) goal.Estimate {
	start := f.run.start()
	if start == nil || f == start {
		return goal.Estimate{Absent: true}
	}
	high, low := t.estimate(f, t.subjectOf(o)), t.estimate(start, t.subjectOf(o))
	if o.Minimize {
		high, low = low, high
	}
	return goal.Estimate{
		Interval: stats.Interval{Value: high.Value - low.Value, Low: high.Low - low.High, High: high.High - low.Low},
		Absent:   high.Absent || low.Absent, Unbounded: high.Unbounded || low.Unbounded,
	}
}

// againstStart says how the first finalist stands to the start, if there is one.
func (t *tuning) againstStart(first *candidate) string {
	start := first.run.start()
	switch {
	case start == nil:
		return ""
	case first == start && start.verdict == goal.Met && t.study.Objectives == nil:
		return "That is today's setting, so nothing need change."
	case first == start:
		return "That is today's setting: none of the others that were checked is proved better."
	}
	text := fmt.Sprintf("At today's setting, #%d, %s.", start.rank(), t.figuresOf(start))
	for _, o := range t.study.Objectives {
		if gain, scale := t.gain(first, o), o.Measure.Scale(); !gain.Absent {
			text += fmt.Sprintf(" The gain in %s is %s%s.", t.phrase(t.subjectOf(o)), gain.Text(scale, words.Scale.Difference), scale.Points())
		}
	}
	return text
}
