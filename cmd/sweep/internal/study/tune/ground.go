package tune

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/input/parse"
	"sweep/cmd/sweep/internal/input/space"
	"sweep/cmd/sweep/internal/model/experiment"
	"sweep/cmd/sweep/internal/model/words"
	"sweep/stats/search"
)

// A ground is the file's space, with each axis given to the search, to `across`
// or to `each`. Only decisions use it, and they are journalled.
type ground struct {
	file         *parse.File
	keys         []key
	searched     []axis
	across, each cases
	where        space.Filter // or nil
	// needed is by each and then by across: whether `where` allows the case at some
	// setting. Every setting must then be played in it.
	needed [][]bool
	// leftOut spells the values of each and across that `where` allows at no setting.
	leftOut []string

	fault   error // the first that `where` gave
	refusal error // the first that the game or a policy gave
}

// cases are the combinations of values on some axes. With no axes there is one.
type cases struct {
	axes      []int
	positions []space.Point // on those axes
}

func newGround(f *parse.File) (g *ground, err error) {
	g = &ground{file: f}
	for _, k := range f.Space.Keys {
		g.keys = append(g.keys, key{name: k.Name, axis: k.Axis, values: k.Values})
	}
	for i := range f.OpenParams {
		open := &f.OpenParams[i]
		g.keys = append(g.keys, key{name: open.Name, axis: open.Axis, values: open.Values, open: open})
	}
	table := f.Root.Get("tune")
	g.across, err = g.readCases(cmp.Or(table.Get("across"), f.Root.Get("balance").Get("across")))
	if err != nil {
		return nil, err
	}
	g.each, err = g.readCases(table.Get("each"))
	if err != nil {
		return nil, err
	}
	if f.Space.Joined() && (g.across.axes != nil || g.each.axes != nil) {
		return nil, table.Errorf("across and each need a single [grid]; join the grids into one, with where to leave cells out")
	}
	for index, a := range f.Space.Axes {
		keys := slices.DeleteFunc(slices.Clone(g.keys), func(k key) bool { return k.axis != index })
		across, each := slices.Contains(g.across.axes, index), slices.Contains(g.each.axes, index)
		switch {
		case across && each:
			return nil, table.Get("each").Errorf("%s is under across too; a key can be under only one of them", keys[0].name)
		case across || each || a.Len == 1:
		case len(g.searched) == maxDimensions:
			return nil, f.Root.Errorf("too many keys vary for a search: the limit is %d, and %s is one more; give some a single value", maxDimensions, keys[0].name)
		default:
			g.searched = append(g.searched, newAxis(index, keys))
		}
	}
	if g.searched == nil {
		return nil, f.Root.Errorf("there is nothing to choose; give a key under [grid], or a variant's parameter, a list or a range, and keep it out of across and each")
	}
	g.where, err = f.Where()
	if err != nil {
		return nil, err
	}
	return g, g.findCases()
}

// caseDraws bounds the search for a setting at which `where` allows a case.
const caseDraws = 10_000

// allowedCases returns, by each and then by across, whether `where` allows a case
// at some setting. It gives up soon on a condition that seems to allow nothing.
func (g *ground) allowedCases() ([][]bool, error) {
	allowed := make([][]bool, len(g.each.positions))
	for e := range allowed {
		allowed[e] = make([]bool, len(g.across.positions))
	}
	random := rand.New(rand.NewPCG(0, 0))
	some := false
	for draw := 0; draw < caseDraws && g.fault == nil && (some || draw*len(allowed) < sampleDraws); draw++ {
		for e, row := range allowed {
			if !slices.Contains(row, false) {
				continue
			}
			for at, point := range g.points(g.draw(random), e) {
				row[at] = row[at] || g.wanted(point)
				some = some || row[at]
			}
		}
	}
	if !some && g.fault == nil {
		return nil, g.holdsNowhere("")
	}
	return allowed, g.fault
}

func (g *ground) holdsNowhere(how string) error {
	return g.file.Root.Get("where").Errorf("this holds%s for none of thousands of settings drawn at random; loosen it, or narrow the ranges to fit it", how)
}

// findCases sets needed, and drops the cases that `where` always leaves out.
func (g *ground) findCases() error {
	allowed, err := g.allowedCases()
	if err != nil {
		return err
	}
	var each, across []int // those that stay
	for e, row := range allowed {
		if slices.Contains(row, true) {
			each = append(each, e)
		}
	}
	for at := range g.across.positions {
		if slices.ContainsFunc(allowed, func(row []bool) bool { return row[at] }) {
			across = append(across, at)
		}
	}
	for _, e := range each {
		g.needed = append(g.needed, pick(allowed[e], across))
	}
	g.keep(&g.each, each)
	g.keep(&g.across, across)
	return nil
}

// keep moves all but some of the cases to leftOut.
func (g *ground) keep(c *cases, kept []int) {
	for i, label := range g.labels(*c) {
		if !slices.Contains(kept, i) {
			g.leftOut = append(g.leftOut, label)
		}
	}
	c.positions = pick(c.positions, kept)
}

func pick[T any](items []T, indexes []int) (picked []T) {
	for _, i := range indexes {
		picked = append(picked, items[i])
	}
	return picked
}

// draw returns a setting at random, which may not be playable.
func (g *ground) draw(random *rand.Rand) search.Setting {
	setting := make(search.Setting, len(g.searched))
	for d, a := range g.searched {
		setting[d] = random.IntN(int(a.length))
	}
	return setting
}

func (g *ground) keyNames() (names []string) {
	for _, k := range g.keys {
		names = append(names, k.name)
	}
	return names
}

func (g *ground) sideAxis(side int) int { return g.keys[g.file.SideKey(side)].axis }

func (g *ground) origin() space.Point { return make(space.Point, len(g.file.Space.Axes)) }

func place(point space.Point, axes []int, positions space.Point) {
	for i, axis := range axes {
		point[axis] = positions[i]
	}
}

// counts reports whether a key has an effect at a point. A variant's parameter
// has none unless the variant plays.
func (g *ground) counts(k key, point space.Point) bool {
	return k.open == nil || g.file.Plays(k.open, point)
}

// labels spells each case, as in "shields=2".
func (g *ground) labels(c cases) (labels []string) {
	for _, positions := range c.positions {
		point := g.origin()
		place(point, c.axes, positions)
		var parts []string
		for _, k := range g.keys {
			idle := k.open != nil && slices.Contains(c.axes, g.sideAxis(k.open.Side)) && !g.counts(k, point)
			if slices.Contains(c.axes, k.axis) && !idle {
				parts = append(parts, k.name+"="+k.values.At(point[k.axis]).String())
			}
		}
		labels = append(labels, strings.Join(parts, ", "))
	}
	return labels
}

// points returns a setting's point at each value of across.
func (g *ground) points(setting search.Setting, each int) (points []space.Point) {
	for _, positions := range g.across.positions {
		point := g.origin()
		for d, a := range g.searched {
			point[a.index] = a.position(setting[d])
		}
		place(point, g.each.axes, g.each.positions[each])
		place(point, g.across.axes, positions)
		points = append(points, point)
	}
	return points
}

// idle reports whether a dimension has no effect at any of a setting's points.
func (g *ground) idle(d int, points []space.Point) bool {
	return !slices.ContainsFunc(points, func(p space.Point) bool { return g.counts(g.searched[d].keys[0], p) })
}

// cells returns what a setting plays at each value of across: nil where `where`
// always leaves that out. It returns none at all if the setting cannot be played in
// every other case, or the search would favour the settings that escape a hard one.
func (g *ground) cells(setting search.Setting, each int) []*experiment.Setting {
	points := g.points(setting, each)
	cells := make([]*experiment.Setting, len(points))
	for i, point := range points {
		if !g.wanted(point) {
			if g.needed[each][i] {
				return nil
			}
			continue
		}
		cell, err := g.file.SettingAt(point)
		if err == nil {
			err = g.file.Accept(cell)
		}
		if err != nil {
			if g.refusal == nil {
				g.refusal = err
			}
			return nil
		}
		cells[i] = &cell
	}
	if !slices.ContainsFunc(cells, func(c *experiment.Setting) bool { return c != nil }) {
		return nil
	}
	return cells
}

func (g *ground) wanted(point space.Point) bool {
	if g.where == nil {
		return true
	}
	holds, err := g.where(point)
	if g.fault == nil {
		g.fault = err
	}
	return holds
}

// allower returns the search's [search.Space.Allow]. It remembers its answers,
// since the search asks the same ones often, and opening a game can be slow.
func (g *ground) allower(each int) func(search.Setting) bool {
	allowed := map[string]bool{}
	return func(setting search.Setting) bool {
		points := g.points(setting, each)
		for d := range setting {
			if g.idle(d, points) {
				setting[d] = 0
			}
		}
		id := setting.ID()
		if _, known := allowed[id]; !known {
			allowed[id] = g.cells(setting, each) != nil
		}
		return allowed[id]
	}
}

// levels returns a setting's value on each dimension, or nil where that is idle.
func (g *ground) levels(setting search.Setting, each int) []*level {
	points := g.points(setting, each)
	levels := make([]*level, len(setting))
	for d, a := range g.searched {
		if !g.idle(d, points) {
			l := a.level(setting[d])
			levels[d] = &l
		}
	}
	return levels
}

// sampleDraws bounds the search for settings that seat every agent.
const sampleDraws = 50_000

// samples returns a few playable cells, which seat each agent that can be seated.
func (g *ground) samples() (samples []experiment.Setting, err error) {
	type seat struct {
		side            int
		variant, policy string
	}
	unseated := map[seat]bool{}
	for side, agents := range g.file.Agents {
		for _, a := range agents {
			unseated[seat{side, a.Variant, a.Policy}] = true
		}
	}
	random := rand.New(rand.NewPCG(0, 0))
	for draw := 0; draw < sampleDraws && len(unseated) > 0 && g.fault == nil; draw++ {
		for _, cell := range g.cells(g.draw(random), draw%len(g.each.positions)) {
			if cell == nil {
				continue
			}
			before := len(unseated)
			for side, a := range cell.Agents {
				delete(unseated, seat{side, a.Variant, a.Policy})
			}
			if len(unseated) < before {
				samples = append(samples, *cell)
			}
		}
	}
	switch {
	case g.fault != nil:
		return nil, g.fault
	case samples != nil:
		return samples, nil
	case g.refusal != nil:
		return nil, g.file.Root.Errorf("all of %s settings drawn at random were refused, the first thus: %w", words.Count(sampleDraws), g.refusal)
	case len(g.across.positions) > 1:
		return nil, g.holdsNowhere(" at every value of across")
	}
	return nil, g.holdsNowhere("")
}
