package experiment

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/document"
	"sweep/cmd/sweep/internal/external"
	"sweep/sim"
)

// A factor is a set of axes that advance together: one, unless they are zipped.
type factor struct {
	axes   []int
	length int64
}

// readZip groups the axes into factors, in the file's order.
func (r *reader) readZip() error {
	group := map[int]int{} // by axis
	zip := r.root.Get("zip")
	lists := zip.Each()
	if len(lists) > 0 && lists[0].Kind == document.Scalar {
		lists = []*document.Node{zip}
	}
	for g, list := range lists {
		if len(list.Each()) < 2 {
			return zip.Errorf(`each group needs two or more keys or sides, as in [["ammo", "shields"]]`)
		}
		first := -1
		for _, item := range list.Each() {
			axis, err := r.axis(item)
			if err != nil {
				return err
			}
			if _, twice := group[axis]; twice {
				return zip.Errorf("%s is zipped twice; put all that advance together in one group", r.e.Axes[axis].Name)
			}
			if group[axis] = g; first < 0 {
				first = axis
			}
			if a, b := r.sources[first].length, r.sources[axis].length; a != b {
				return zip.Errorf("%s has %d values and %s has %d; keys that advance together need equally many", r.e.Axes[first].Name, a, r.e.Axes[axis].Name, b)
			}
		}
	}
	factorOf := map[int]int{} // by group
	for _, axis := range r.fileOrder() {
		g, zipped := group[axis]
		f, started := factorOf[g]
		if !zipped || !started {
			f, r.factors = len(r.factors), append(r.factors, factor{length: r.sources[axis].length})
		}
		if zipped {
			factorOf[g] = f
		}
		r.e.Axes[axis].Factor, r.factors[f].axes = f, append(r.factors[f].axes, axis)
	}
	return r.checkRepeats()
}

func (r *reader) axis(n *document.Node) (int, error) {
	var names []string
	for _, a := range r.e.Axes {
		names = append(names, a.Name)
	}
	return n.Choice("grid key or side", names)
}

// fileOrder lists the axes as the file does, then the sides that it leaves out.
func (r *reader) fileOrder() (order []int) {
	add := func(node *document.Node) {
		for i, a := range r.e.Axes {
			if a.node == node {
				order = append(order, i)
			}
		}
	}
	for _, table := range r.root.Items {
		if table == r.root.Get("grid") || table == r.root.Get("agents") {
			for _, entry := range table.Items {
				add(entry)
			}
		}
	}
	add(nil)
	return order
}

func (r *reader) checkRepeats() error {
	for _, f := range r.factors {
		var sources []source
		ranged := false // a range never repeats itself
		for _, axis := range f.axes {
			node := r.e.Axes[axis].node
			sources, ranged = append(sources, r.sources[axis]), ranged || node == nil || node.Kind == document.Table
		}
		if !ranged {
			if err := checkDistinct(r.e.Axes[f.axes[0]].node, sources); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkDistinct reports a level at which all of the sources repeat another.
func checkDistinct(node *document.Node, sources []source) error {
	seen := make(map[string]bool, sources[0].length)
	for i := range sources[0].length {
		var values []string
		for _, s := range sources {
			values = append(values, s.at(i).String())
		}
		level := strings.Join(values, "\x00")
		if seen[level] {
			return node.Errorf("%.80s is listed twice; remove one", strings.Join(values, " with "))
		}
		seen[level] = true
	}
	return nil
}

// combinations yields every choice of levels, the last varying fastest. It
// reuses the slice.
func combinations(lengths []int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		at := make([]int64, len(lengths))
		for yield(at) {
			i := len(at) - 1
			for ; i >= 0 && at[i]+1 == lengths[i]; i-- {
				at[i] = 0
			}
			if i < 0 {
				return
			}
			at[i]++
		}
	}
}

func (r *reader) listCells() error {
	var sample int64
	if err := optional(r.root.Get("sample"), &sample, count(MaxCells)); err != nil {
		return err
	}
	keep, err := r.readWhere()
	if err != nil {
		return err
	}
	lengths, total, widest := make([]int64, len(r.factors)), 1.0, r.factors[0]
	for i, f := range r.factors {
		if lengths[i], total = f.length, total*float64(f.length); f.length > widest.length {
			widest = f
		}
	}
	tooMany := func(size string, limit int) error {
		return r.e.Axes[widest.axes[0]].node.Errorf("the grid has %s, and the limit is %d; sweep fewer values, or add sample = 500 above [grid] to play an even spread of them", size, limit)
	}
	var kept [][]int64
	switch where := r.root.Get("where"); {
	case sample > 0 && total > float64(sample):
		if kept, err = r.drawSample(lengths, int(sample), keep); err != nil {
			return err
		}
	case where == nil && total > MaxCells:
		return tooMany(fmt.Sprintf("%.15g cells", total), MaxCells)
	case total > MaxCombinations:
		return tooMany(fmt.Sprintf("%.15g cells before where", total), MaxCombinations)
	default:
		// Count first, so that a refusal costs no memory.
		verdicts, n := make([]bool, 0, int(total)), 0
		for at := range combinations(lengths) {
			ok, err := keep(at)
			if err != nil {
				return err
			}
			if verdicts = append(verdicts, ok); ok {
				n++
			}
			if n > MaxCells {
				return tooMany("too many cells after where", MaxCells)
			}
		}
		for at := range combinations(lengths) {
			if verdicts[0] {
				kept = append(kept, slices.Clone(at))
			}
			verdicts = verdicts[1:]
		}
	}
	if len(kept) == 0 {
		return r.root.Get("where").Errorf("this holds for no cell, so there is nothing to play; loosen it, or widen the grid")
	}
	r.fillAxes(kept)
	return nil
}

// fillAxes makes the cells, and gives each axis the values that they use.
func (r *reader) fillAxes(kept [][]int64) {
	e, width := r.e, len(r.factors)
	e.Cells = make([]Cell, len(kept))
	all := make([]int32, len(kept)*width)
	for i := range e.Cells {
		e.Cells[i].At = all[i*width : (i+1)*width]
	}
	for f, factor := range r.factors {
		level := map[int64]int32{}
		for _, at := range kept {
			level[at[f]] = 0
		}
		used := slices.Sorted(maps.Keys(level))
		for i, position := range used {
			level[position] = int32(i)
		}
		for i, at := range kept {
			e.Cells[i].At[f] = level[at[f]]
		}
		for _, i := range factor.axes {
			axis := &e.Axes[i]
			agents := axis.Agents
			axis.Agents = nil
			for _, position := range used {
				if axis.Values = append(axis.Values, r.sources[i].at(position)); agents != nil {
					axis.Agents = append(axis.Agents, agents[position])
				}
			}
		}
	}
}

// checkCells offers every cell to its game and policies, and names it.
func (r *reader) checkCells() error {
	codes := map[string]string{} // so that cells share their strings
	for i := range r.e.Cells {
		c := &r.e.Cells[i]
		m := r.e.Matchup(c)
		err := r.host.Name(m)
		if err == nil {
			err = r.host.Check(m)
		}
		if err == nil && m.Agents[r.e.Side].Empty() {
			err = &sim.SideError{Side: r.e.Side, Err: fmt.Errorf("the results are those of %s, whose seat is empty; set side to another", r.e.SideName())}
		}
		if err != nil {
			return r.blameCell(i, err)
		}
		if codes[m.Code] == "" {
			codes[m.Code] = m.Code
		}
		c.Key, c.Code = m.Key, codes[m.Code]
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
