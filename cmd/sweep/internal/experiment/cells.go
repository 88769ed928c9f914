package experiment

import (
	"fmt"
	"iter"
	"maps"
	"slices"
)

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
