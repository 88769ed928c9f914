package compare

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/cmd/sweep/internal/study"
	"sweep/stats"
)

// Read lists the cells so that a sample has every agent at each setting, and works
// out who is compared with whom.
func (s *Study) Read(f *parse.File, q *study.Question) error {
	e := f.Experiment
	var sides []int
	for side := range e.Game.Sides {
		sides = append(sides, f.SideKey(side))
	}
	if err := f.ListCells(sides...); err != nil {
		return err
	}
	f.Mirrors = e.Game.Symmetric
	if err := f.ReserveColumns(e.GridKeys(), reservedColumns(e)...); err != nil {
		return err
	}
	steps := []func(*parse.File) error{s.readTable, s.chooseSides, s.readBaseline, s.checkRotations, s.checkMeasure}
	for _, step := range steps {
		if err := step(f); err != nil {
			return err
		}
	}
	s.Gate = q.Check
	if s.Gate && s.Baseline == "" {
		return f.Root.Errorf(`--check needs an agent to beat; add baseline = "NAME" under [compare]`)
	}
	return nil
}

// checkRotations refuses an agent that cannot take every seat. One setting is enough
// to show that.
func (s *Study) checkRotations(f *parse.File) error {
	e := f.Experiment
	if !s.Rotate || e.Game.Symmetric {
		return nil
	}
	node := f.Root.Get("compare").Get("rotate")
	if len(e.Game.Sides) == 1 {
		return node.Errorf("%s has one side, so there are no seats to rotate", e.Game.Name)
	}
	for _, cell := range cellsBySetting(e)[0].Cells {
		if f.Accept(e.Setting(&e.Cells[cell])) != nil {
			continue // that has its own message, later
		}
		for steps := 1; steps < s.rotationCount(e, cell); steps++ {
			setting, _ := study.RotatedSetting(e, &e.Cells[cell], steps)
			if err := f.Accept(setting); err != nil {
				return node.Errorf("every agent must be able to take every seat, but %v", err)
			}
		}
	}
	return nil
}

func (s *Study) readTable(f *parse.File) error {
	table := f.Root.Get("compare")
	s.Measure = f.Experiment.MainMeasure()
	s.Margin = 0.01
	err := cmp.Or(
		f.Only(table, "side", "metric", "lower_is_better", "margin", "baseline", "accept", "rotate"),
		toml.Optional(table.Get("metric"), &s.Measure, f.Measure),
		toml.Optional(table.Get("lower_is_better"), &s.LowerIsBetter, (*toml.Node).Bool),
		toml.Optional(table.Get("rotate"), &s.Rotate, (*toml.Node).Bool),
		toml.Optional(table.Get("accept"), &s.AcceptNotWorse, readAccept),
	)
	if err != nil {
		return err
	}
	if s.Measure.Stat == experiment.Percentile {
		return table.Get("metric").Errorf("agents are compared deal by deal, and one deal has no percentile; " +
			"compare the mean, or put the percentile under [goals] and run `sweep balance`")
	}
	margin := toml.Fraction(0, 0.999999)
	if s.Measure.Stat == experiment.Mean {
		margin = metricMargin
	}
	if err := toml.Optional(table.Get("margin"), &s.Margin, margin); err != nil {
		return err
	}
	for _, item := range table.Get("side").Each() {
		side, err := f.Side(item)
		if err != nil {
			return err
		}
		s.Sides = append(s.Sides, side)
	}
	s.Sides = words.Distinct(s.Sides)
	return nil
}

// readAccept reports whether the choice is "not_worse".
func readAccept(n *toml.Node) (bool, error) {
	i, err := n.Choice("choice", []string{string(stats.Better), string(NotWorse)})
	return i == 1, err
}

// chooseSides checks the sides that the table names, or else takes all that have
// several agents.
func (s *Study) chooseSides(f *parse.File) error {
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
	if s.rotates(e) && len(agentsOf(e, indexes(len(e.Game.Sides)))) > 1 {
		s.HeadToHead = true
		s.Sides = []int{0}
		return nil
	}
	first := e.Game.Sides[0]
	return cmp.Or(f.Root.Get("agents"), f.Root).Errorf(
		`no side has several agents, so there is nothing to compare; list some under [agents], as in %s = ["%s", "..."]`, first.Name, first.Default)
}

// readBaseline also narrows the comparison to the sides that have the baseline.
func (s *Study) readBaseline(f *parse.File) error {
	e, table := f.Experiment, f.Root.Get("compare")
	node := table.Get("baseline")
	if node == nil && s.AcceptNotWorse {
		return table.Get("accept").Errorf(`it needs an agent to keep up with; add baseline = "NAME" under [compare]`)
	}
	if node == nil {
		return nil
	}
	names := agentsOf(e, s.Sides)
	if s.HeadToHead {
		names = agentsOf(e, indexes(len(e.Game.Sides)))
	}
	i, err := node.Choice("compared agent", names)
	if err != nil {
		return err
	}
	s.Baseline = names[i]
	hasBaseline := func(side int) bool { return s.HeadToHead || slices.Contains(e.AgentNames(side), s.Baseline) }
	if table.Get("side") != nil {
		s.Unjudged = slices.DeleteFunc(slices.Clone(s.Sides), hasBaseline)
	}
	s.Sides = study.Filter(s.Sides, hasBaseline)
	return nil
}

// agentsOf names the agents of some sides, each once.
func agentsOf(e *experiment.Experiment, sides []int) (names []string) {
	for _, side := range sides {
		names = append(names, e.AgentNames(side)...)
	}
	return words.Distinct(names)
}

// checkMeasure refuses a measure of the whole game where it cannot say who is better.
func (s *Study) checkMeasure(f *parse.File) error {
	e, table := f.Experiment, f.Root.Get("compare")
	rivals := !e.Game.Cooperative() && !e.Game.NoWinners
	if s.byWins() && rivals {
		return nil
	}
	at := cmp.Or(table.Get("metric"), table, f.Root)
	if s.HeadToHead && s.ownMeasure(e) == nil {
		if rivals {
			return at.Errorf("both agents play the same games, so this is the same for both; use score, or a metric that is named after a side")
		}
		return at.Errorf("the agents play the same games, so their %s is the same; list several agents for one side under [agents]", e.MeasureName(s.Measure))
	}
	if rivals && len(s.Sides) > 1 && table.Get("side") == nil && !s.rotates(e) {
		return at.Errorf("several sides have agents to compare, and what is better for one is not for another; add side = %q under [compare]", e.Game.Sides[s.Sides[0]].Name)
	}
	return nil
}

// metricMargin reads a margin that is in a metric's units.
func metricMargin(n *toml.Node) (float64, error) {
	if err := n.CheckGrouping(false); err != nil {
		return 0, err
	}
	return n.Number(0, math.Inf(1))
}
