package experiment

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/document"
	"sweep/sim"
)

// Balance is the [balance] table.
type Balance struct {
	Target    float64 `json:"target,omitempty"` // 0 means an equal share for each side that plays
	Tolerance float64 `json:"tolerance"`
	Across    []int   `json:"across,omitempty"` // indexes into Axes, with all that are zipped to them
	Require   string  `json:"require,omitempty"`
}

// Target returns the score that counts as fair in a cell.
func (e *Experiment) Target(c *Cell) float64 {
	return cmp.Or(e.Balance.Target, 1/float64(max(2, e.Seats(c))))
}

// Compare is the [compare] table.
type Compare struct {
	Sides         []int   `json:"sides,omitempty"`
	Measure       Measure `json:"measure"`
	LowerIsBetter bool    `json:"lower_is_better,omitempty"`
	Margin        float64 `json:"margin"`
	Baseline      string  `json:"baseline,omitempty"`
	// HeadToHead compares the one agent on each side of a symmetric game with the other.
	HeadToHead bool `json:"head_to_head,omitempty"`
}

func (r *reader) readBalance() error {
	table, b := r.root.Get("balance"), &r.e.Balance
	b.Tolerance = 0.02
	if err := firstError(
		r.only(table, "target", "tolerance", "across", "require"),
		optional(table.Get("target"), &b.Target, fraction(0.000001, 0.999999)),
		optional(table.Get("tolerance"), &b.Tolerance, fraction(0.000001, 0.5)),
		optional(table.Get("require"), &b.Require, (*document.Node).Text),
	); err != nil {
		return err
	}
	if table.Get("require") == nil {
		return nil
	}
	// A trial on a made-up row finds what compiling cannot, before any game.
	variables := KeyVariables(r.e, func(c *Cell) *Cell { return c })
	for _, c := range r.e.Columns() {
		if c.Stat < ShortestGame { // the numbers of games say nothing of a setting
			variables[c.Name] = Variable[*Cell]{Numeric: c.Stat != SideName, Value: func(*Cell) sim.Value { return sim.IntValue(1) }}
		}
	}
	condition, err := Compile(b.Require, variables)
	for i := 0; err == nil && i < len(r.e.Cells); i++ {
		_, err = condition.Holds(&r.e.Cells[i])
	}
	if err != nil {
		return table.Get("require").Errorf("%w", err)
	}
	return nil
}

func (r *reader) readCompare() error {
	table, c := r.root.Get("compare"), &r.e.Compare
	c.Measure, c.Margin = Measure{Stat: Score}, 0.01
	if err := firstError(
		r.only(table, "side", "metric", "lower_is_better", "margin", "baseline"),
		optional(table.Get("metric"), &c.Measure, r.measure),
		optional(table.Get("lower_is_better"), &c.LowerIsBetter, (*document.Node).Bool),
	); err != nil {
		return err
	}
	margin := fraction(0, 0.999999)
	if c.Measure.Stat == Mean {
		margin = func(n *document.Node) (float64, error) { return n.Number(0, math.Inf(1)) }
	}
	if err := optional(table.Get("margin"), &c.Margin, margin); err != nil {
		return err
	}
	for _, item := range table.Get("side").Each() {
		side, err := r.side(item)
		if err != nil {
			return err
		}
		if len(r.e.AgentNames(side)) < 2 && r.purpose == ForCompare {
			return item.Errorf("%s has one agent, so there is nothing to compare; list several under [agents]", r.e.Game.Sides[side].Name)
		}
		c.Sides = append(c.Sides, side)
	}
	c.Sides = distinct(c.Sides)
	for side := range r.e.Game.Sides {
		if table.Get("side") == nil && len(r.e.AgentNames(side)) > 1 {
			c.Sides = append(c.Sides, side)
		}
	}
	if r.purpose != ForCompare {
		return nil
	}
	if len(c.Sides) == 0 && r.e.Game.Symmetric && len(distinct(slices.Concat(r.e.AgentNames(0), r.e.AgentNames(1)))) == 2 {
		c.HeadToHead, c.Sides = true, []int{0, 1}
	}
	if len(c.Sides) == 0 {
		return cmp.Or(r.root.Get("agents"), r.root).Errorf("no side has several agents, so there is nothing to compare; list some under [agents], as in %s = [\"%s\", \"...\"]", r.e.Game.Sides[0].Name, r.e.Game.Sides[0].Default)
	}
	if err := r.readBaseline(table.Get("baseline")); err != nil {
		return err
	}
	if c.HeadToHead {
		c.Sides = []int{0}
		if owner, _ := r.e.Owner(c.Measure); shared(c.Measure) && owner < 0 {
			return table.Get("metric").Errorf("both agents play the same games, so this is the same for both; use score, or a metric that is named after a side")
		}
	}
	if shared(c.Measure) && len(c.Sides) > 1 && table.Get("side") == nil && !r.e.Game.Symmetric {
		return table.Get("metric").Errorf("several sides have agents to compare, and what is better for one is not for another; add side = %q under [compare]", r.e.Game.Sides[c.Sides[0]].Name)
	}
	return nil
}

// readBaseline also narrows the comparison to the sides that have the baseline.
func (r *reader) readBaseline(node *document.Node) error {
	if node == nil {
		return nil
	}
	c := &r.e.Compare
	var names []string
	for _, side := range c.Sides {
		names = append(names, r.e.AgentNames(side)...)
	}
	names = distinct(names)
	i, err := node.Choice("compared agent", names)
	if err != nil {
		return err
	}
	c.Baseline = names[i]
	c.Sides = slices.DeleteFunc(c.Sides, func(side int) bool { return !slices.Contains(r.e.AgentNames(side), c.Baseline) })
	return nil
}

// AgentNames lists those who play a side.
func (e *Experiment) AgentNames(side int) (names []string) {
	for _, a := range e.SideAxis(side).Agents {
		if !a.Empty() {
			names = append(names, a.Name)
		}
	}
	return distinct(names)
}

// shared reports whether a measure belongs to the game, and not to one side.
func shared(m Measure) bool { return m.Stat == Mean || m.Stat == Ended }

// readAcross comes before the cells are listed, since a sample must keep it whole.
func (r *reader) readAcross() error {
	b := &r.e.Balance
	for _, item := range r.root.Get("balance").Get("across").Each() {
		axis, err := r.axis(item)
		if err != nil {
			return err
		}
		b.Across = append(b.Across, r.factors[r.e.Axes[axis].Factor].axes...)
	}
	slices.Sort(b.Across)
	b.Across = slices.Compact(b.Across)
	return nil
}
