package experiment

import (
	"errors"
	"fmt"
	"unique"

	"sweep/cmd/sweep/internal/external"
	"sweep/cmd/sweep/internal/matchup"
	"sweep/sim"
)

// checkCells offers every cell to its game and policies, and names it.
func (r *reader) checkCells() error {
	name := func(m *matchup.Matchup) (key, code string, err error) {
		if err = r.host.Name(m); err == nil {
			err = r.host.Check(m)
		}
		return m.Key, unique.Make(m.Code).Value(), err
	}
	for i := range r.e.Cells {
		c := &r.e.Cells[i]
		var err error
		c.Key, c.Code, err = name(r.e.Matchup(c))
		if err == nil && r.purpose == ForCompare && r.e.Game.Symmetric {
			c.MirrorKey, c.MirrorCode, err = name(r.e.Mirror(c))
		}
		if err == nil && r.e.Agent(c, r.e.Side).Empty() {
			err = &sim.SideError{Side: r.e.Side, Err: fmt.Errorf("the results are those of %s, whose seat is empty; set side to another", r.e.SideName())}
		}
		if err != nil {
			return r.blameCell(i, err)
		}
	}
	return nil
}

// blameCell points at the line most likely to need changing.
func (r *reader) blameCell(cell int, err error) error {
	c, node := &r.e.Cells[cell], r.root
	for _, key := range []string{"game", "grid", "external"} {
		if r.root.Get(key) != nil {
			node = r.root.Get(key)
		}
	}
	if bad, ok := errors.AsType[*sim.SideError](err); ok {
		if agent := r.e.Agent(c, bad.Side); agent.node != nil && agent.node != r.root {
			node = agent.blame(err)
		}
	}
	if bad, ok := errors.AsType[*sim.ParamError](err); ok && r.root.Get("grid").Get(bad.Name) != nil {
		node, err = r.root.Get("grid").Get(bad.Name), bad.Err
	}
	if len(r.e.Cells) == 1 || errors.Is(err, external.ErrCommand) {
		return node.Errorf("%w", err)
	}
	return node.Errorf("%w\nThis is %s. To leave such cells out, add a condition above [grid]: where = \"...\"", err, r.e.Describe(cell))
}
