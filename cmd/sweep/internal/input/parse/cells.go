package parse

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/input/toml"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/play/engine"
	"sweep/cmd/sweep/internal/play/program"
	"sweep/sim"
)

// ListCells gives the experiment its cells, and reads the plots that draw them.
// A `sample` has all values of the keys in whole at each setting of the others.
func (f *File) ListCells(whole ...int) error {
	if err := f.foldParams(); err != nil {
		return err
	}
	points, err := f.choosePoints(whole)
	if err != nil {
		return err
	}
	if len(points) == 0 {
		return f.Root.Get("where").Errorf("this holds for no cell, so there is nothing to play; loosen it, or widen the grid")
	}
	f.setCells(points)
	if err := f.seatRoster(); err != nil {
		return err
	}
	if err := f.checkColumns(); err != nil {
		return err
	}
	return f.readPlots()
}

func (f *File) choosePoints(whole []int) ([]space.Point, error) {
	var sample int64
	node, sampler := f.Root.Get("sample"), space.Latin
	keep, whereErr := f.Where()
	err := cmp.Or(
		toml.Optional(node, &sample, toml.Count(space.MaxCells)),
		toml.Optional(f.Root.Get("sampler"), &sampler, f.readSampler),
		whereErr,
	)
	if err != nil {
		return nil, err
	}
	if sample == 0 || f.Space.Size() <= float64(sample) {
		return f.Space.List(keep)
	}
	var axes []int
	for _, key := range whole {
		axes = append(axes, f.Space.Keys[key].Axis)
	}
	each := f.Space.Crossings(axes)
	if each > float64(sample) {
		return nil, node.Errorf("each setting needs %.15g cells, one for each agent compared or each value of across; "+
			"raise this, or sweep fewer of those", each)
	}
	points, full, err := f.Space.Sample(sampler, int(sample)/int(each), axes, keep)
	if err != nil {
		return nil, err
	}
	if !full {
		f.Notef("sample asks for %d cells, but only %d turned up in %d draws", sample, len(points), space.MaxCombinations)
	}
	f.Experiment.Sampled = true
	return points, nil
}

func (f *File) readSampler(node *toml.Node) (space.Sampler, error) {
	i, err := node.Choice("sampler", space.Samplers)
	if err == nil && f.Root.Get("sample") == nil {
		return 0, node.Errorf("this says how to draw a sample, so add sample = 500 or another number of cells")
	}
	return space.Sampler(i), err
}

// setCells makes the cells, and gives each key the values that they use.
func (f *File) setCells(points []space.Point) {
	e := f.Experiment
	cells, kept := f.Space.Compact(points)
	e.Cells = cells
	e.Agents = make([][]experiment.AgentSpec, len(e.Game.Sides))
	for i, key := range f.Space.Keys {
		side := f.sideOf(i)
		var values []sim.Value
		for _, position := range kept[key.Axis] {
			values = append(values, key.Values.At(position))
			if side != experiment.NoSide {
				e.Agents[side] = append(e.Agents[side], f.Agents[side][position])
			}
		}
		e.Keys = append(e.Keys, experiment.NewKey(key.Name, key.Axis, side, values))
	}
}

// NameCells offers every cell to its game and policies, and gives it its identity.
// It comes last, since it is the slow part of reading a large grid.
func (f *File) NameCells() error {
	// Each cell leaves about 10 kB of garbage here, and the collector runs whenever the
	// heap has doubled. Memory that is held but never touched makes that far rarer. It
	// is less than the cells' results will take, so the peak is no higher.
	const ballastPerCell = 400 // bytes
	defer runtime.KeepAlive(make([]byte, ballastPerCell*len(f.Experiment.Cells)))

	for i := range f.Experiment.Cells {
		if err := f.nameCell(&f.Experiment.Cells[i]); err != nil {
			return f.blameCell(i, err)
		}
	}
	f.Experiment.Unvouched = f.hasUnvouchedCode()
	return nil
}

// hasUnvouchedCode covers the bots that only a study will seat, too.
func (f *File) hasUnvouchedCode() bool {
	isUnvouched := func(v variant) bool { return v.used && v.bot != nil && v.bot.Reuse == experiment.ReuseNever }
	if slices.ContainsFunc(f.variants, isUnvouched) {
		return true
	}
	return slices.ContainsFunc(f.Experiment.Scenarios(), func(m *experiment.Scenario) bool {
		parts, _ := f.host.Parts(m) // every cell has been named
		return slices.ContainsFunc(parts, func(p engine.Part) bool { return !p.Vouched() })
	})
}

// Recode works out the code of each cell again, after the host's files have changed.
func Recode(e *experiment.Experiment, host *engine.Host) (err error) {
	for i := range e.Cells {
		c := &e.Cells[i]
		c.Code, err = host.Code(e.Scenario(c))
		if err == nil && c.Mirror != nil {
			c.Mirror.Code, err = host.Code(e.Mirror(c))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *File) nameCell(c *experiment.Cell) (err error) {
	e := f.Experiment
	m := e.Scenario(c)
	c.Identity, err = f.host.Accept(m)
	if err != nil {
		return err
	}
	c.KnownLimits, err = experiment.Limits(&e.Game, m.Settings)
	if err != nil {
		return err
	}
	if f.Mirrors {
		c.Mirror = &experiment.Identity{}
		*c.Mirror, err = f.host.Accept(e.Mirror(c))
		if err != nil {
			return err
		}
	}
	if e.Agent(c, e.Side).Empty() {
		err := fmt.Errorf("the results are those of %s, whose seat is empty; set side to another", e.SideName())
		return &sim.SideError{Side: e.Side, Err: err}
	}
	return nil
}

// blameCell points at the line most likely to need changing.
func (f *File) blameCell(cell int, err error) error {
	e := f.Experiment
	node := cmp.Or(f.Root.Get("external"), f.Root.Get("grid"), f.Root.Get("game"))
	if bad, ok := errors.AsType[*sim.SideError](err); ok {
		if agent := f.agentNode(bad.Side, e.Agent(&e.Cells[cell], bad.Side)); agent != nil {
			node = blameParam(agent, err)
		}
	}
	if bad, ok := errors.AsType[*sim.ParamError](err); ok && f.gridEntry(bad.Name) != nil {
		node = f.gridEntry(bad.Name)
		err = bad.Err
	}
	if len(e.Cells) == 1 || errors.Is(err, program.ErrCommand) {
		return node.Errorf("%w", err)
	}
	return node.Errorf("%w\nThis is %s. To leave such cells out, add a condition above [grid]: where = \"...\"",
		err, e.Describe(cell))
}

// agentNode returns where the file describes an agent, or nil if it does not.
func (f *File) agentNode(side int, agent *experiment.AgentSpec) *toml.Node {
	switch {
	case agent.Variant != "":
		return f.Root.Get("variants").Get(agent.Variant)
	case agent.Empty():
		return nil
	}
	return f.Root.Get("agents").Get(f.Experiment.Game.Sides[side].Name)
}
