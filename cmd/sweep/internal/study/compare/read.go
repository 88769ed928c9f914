package compare

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/config"
	"sweep/cmd/sweep/internal/experiment"
	"sweep/cmd/sweep/internal/study"
	"sweep/cmd/sweep/internal/study/cells"
)

// Read lists the cells so that a sample has every agent at each setting, and works
// out who is compared with whom.
func (s *Study) Read(f *experiment.File, q *study.Question) error {
	e, table := f.Experiment, f.Root.Get("compare")
	var sides []int
	for side := range e.Game.Sides {
		sides = append(sides, f.SideKey(side))
	}
	if err := f.ListCells(sides...); err != nil {
		return err
	}
	f.Mirrors = e.Game.Symmetric
	if err := f.ReserveColumns(e.GridKeys(), slices.Concat(compareColumns, equilibriumColumns)...); err != nil {
		return err
	}
	if err := s.readTable(f); err != nil {
		return err
	}
	if err := s.chooseSides(f); err != nil {
		return err
	}
	if err := s.readBaseline(e, table.Get("baseline")); err != nil {
		return err
	}
	if q.Check && s.Baseline == "" {
		return f.Root.Errorf(`--check needs an agent to beat; add baseline = "NAME" under [compare]`)
	}
	if s.HeadToHead {
		s.Sides = []int{0}
	}
	return s.checkMeasure(e, table)
}

func (s *Study) readTable(f *experiment.File) error {
	table := f.Root.Get("compare")
	s.Measure, s.Margin = cells.Score, 0.01
	err := config.FirstError(
		f.Only(table, "side", "metric", "lower_is_better", "margin", "baseline"),
		config.Optional(table.Get("metric"), &s.Measure, f.Measure),
		config.Optional(table.Get("lower_is_better"), &s.LowerIsBetter, (*config.Node).Bool),
	)
	if err != nil {
		return err
	}
	margin := config.Fraction(0, 0.999999)
	if s.Measure.Stat == experiment.Mean {
		margin = func(n *config.Node) (float64, error) { return n.Number(0, math.Inf(1)) }
	}
	if err := config.Optional(table.Get("margin"), &s.Margin, margin); err != nil {
		return err
	}
	for _, item := range table.Get("side").Each() {
		side, err := f.Side(item)
		if err != nil {
			return err
		}
		s.Sides = append(s.Sides, side)
	}
	s.Sides = config.Distinct(s.Sides)
	return nil
}

// chooseSides checks the sides that the table names, or else takes all that have
// several agents.
func (s *Study) chooseSides(f *experiment.File) error {
	e, named := f.Experiment, f.Root.Get("compare").Get("side")
	for side := range e.Game.Sides {
		several := len(e.AgentNames(side)) > 1
		if slices.Contains(s.Sides, side) && !several {
			return named.Errorf("%s has one agent, so there is nothing to compare; list several under [agents]", e.Game.Sides[side].Name)
		}
		if named == nil && several {
			s.Sides = append(s.Sides, side)
		}
	}
	if len(s.Sides) > 0 {
		return nil
	}
	if e.Game.Symmetric && len(config.Distinct(slices.Concat(e.AgentNames(0), e.AgentNames(1)))) == 2 {
		s.HeadToHead, s.Sides = true, []int{0, 1}
		return nil
	}
	first := e.Game.Sides[0]
	return cmp.Or(f.Root.Get("agents"), f.Root).Errorf(
		`no side has several agents, so there is nothing to compare; list some under [agents], as in %s = ["%s", "..."]`, first.Name, first.Default)
}

// readBaseline also narrows the comparison to the sides that have the baseline.
func (s *Study) readBaseline(e *experiment.Experiment, node *config.Node) error {
	if node == nil {
		return nil
	}
	var names []string
	for _, side := range s.Sides {
		names = append(names, e.AgentNames(side)...)
	}
	names = config.Distinct(names)
	i, err := node.Choice("compared agent", names)
	if err != nil {
		return err
	}
	s.Baseline = names[i]
	s.Sides = slices.DeleteFunc(s.Sides, func(side int) bool { return !slices.Contains(e.AgentNames(side), s.Baseline) })
	return nil
}

// checkMeasure refuses a measure of the whole game where it cannot say who is better.
func (s *Study) checkMeasure(e *experiment.Experiment, table *config.Node) error {
	if s.Measure.Stat != experiment.Mean && s.Measure.Stat != experiment.Ended {
		return nil
	}
	if owner, _ := e.Owner(s.Measure); s.HeadToHead && owner < 0 {
		return table.Get("metric").Errorf("both agents play the same games, so this is the same for both; use score, or a metric that is named after a side")
	}
	if len(s.Sides) > 1 && table.Get("side") == nil && !e.Game.Symmetric {
		return table.Get("metric").Errorf("several sides have agents to compare, and what is better for one is not for another; add side = %q under [compare]", e.Game.Sides[s.Sides[0]].Name)
	}
	return nil
}
