package chart

import (
	"cmp"
	"math"
	"slices"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/stats"
)

// The most tiles for any to have a figure: in all, on a board, whose pattern figures would
// hide, and in a map of verdicts, which past this has figures only near its frontier.
const mostLabelled, mostBoardLabelled, mostJudgedLabelled = 600, 15 * 15, 150

// MostBounded is the most tiles for each to have its interval too.
const MostBounded = 64

var verdictOutlines = map[stats.Verdict]pen{
	stats.Balanced: {colour: green, width: 4}, answer.Met: {colour: green, width: 4}, stats.Undecided: {grey, 2, 4},
}

// A heatMap paints the panels of one matrix.
type heatMap struct {
	data          *answer.Matrix
	columns, rows int            // at least 1 of each
	tiles         []answer.Entry // of all panels
	ramp          *ramp
	judged        bool // whether the tiles have verdicts
	bounded       bool // whether the tiles get their intervals, where those fit
	rounded       bool // whether their figures are whole percentages
	labelled      bool // whether the tiles get figures, where those fit
}

// A position is a tile's column and row.
type position struct{ x, y int }

func (f *picture) matrix(data *answer.Matrix) {
	h := &heatMap{data: data, columns: max(1, len(data.Columns)), rows: max(1, len(data.Rows))}
	panels := data.AllPanels()
	var values extent
	verdicts := map[stats.Verdict]bool{}
	radius := 0.0
	for _, source := range panels {
		h.tiles = append(h.tiles, source.Entries...)
	}
	for _, e := range h.tiles {
		values.add(h.shade(e))
		verdicts[e.Verdict] = true
		h.judged = h.judged || e.Verdict != ""
		radius = max(radius, e.Radius())
	}
	crowded := len(h.tiles) > MostBounded
	h.bounded = radius > 0 && !crowded
	h.rounded = crowded && data.Scale.Rate && radius >= 0.01 && !h.judged
	h.ramp = newRamp(data, values.low, values.high)
	h.labelled = !data.HideValues && len(h.tiles) <= mostLabelled && !(data.Board && h.columns*h.rows > mostBoardLabelled)

	// A board's crowded labels are skipped, as numbers are, and not slanted.
	x := slotAxis(answer.Axis{Title: data.ColumnTitle, Labels: tellApart(data.Columns, longestSlant), Numeric: data.NumericColumns || data.Board})
	y := slotAxis(answer.Axis{Title: data.RowTitle, Labels: tellApart(data.Rows, longestSlant)})
	if !data.NumericRows {
		y = y.downwards()
	}
	f.ramp = h.ramp
	f.addVerdicts(verdicts)
	if data.Goal != nil {
		f.addKeys(key{label: data.Goal.Label, swatch: neutral})
	}
	for _, source := range panels {
		edges, beside := h.frontier(source.Entries)
		if edges != nil {
			f.addKeys(key{label: "between tiles below and above the fair value", pen: frontierPen})
		}
		f.panels = append(f.panels, panel{title: source.Title, x: x, y: y, draw: func(p plane) {
			h.drawTiles(p, source.Entries)
			drawFrontier(p, edges)
			h.drawFigures(p, source.Entries, beside)
		}})
	}
	if slices.ContainsFunc(panels, func(p answer.Panel) bool { return h.holes(p.Entries) != nil }) {
		f.addKeys(key{label: "no result", pen: pen{colour: rule}, symbol: square})
	}
	f.panel, f.rigid = h.panelSize(len(panels), h.labelled), data.Board
	if len(panels) > 1 && f.natural().y > Tallest { // more panels are worth more than figures in them
		f.panel = h.panelSize(len(panels), false)
	}
}

// holes returns the places of a panel that have no result. A table of names against names may
// leave out its diagonal.
func (h *heatMap) holes(entries []answer.Entry) (holes []position) {
	isOfNames := h.columns >= h.rows && !h.data.Board && !h.data.NumericColumns && !h.data.NumericRows
	noMirrors := isOfNames && !slices.ContainsFunc(h.tiles, func(e answer.Entry) bool { return e.X == e.Y })
	filled := map[position]bool{}
	for _, e := range entries {
		filled[position{e.X, e.Y}] = true
	}
	for i := range h.columns * h.rows {
		at := position{i % h.columns, i / h.columns}
		if !filled[at] && !(noMirrors && at.x == at.y) {
			holes = append(holes, at)
		}
	}
	return holes
}

// shade returns the value by which a tile is coloured.
func (h *heatMap) shade(e answer.Entry) float64 {
	if h.data.Relative && !h.data.Log && h.data.Limits == nil {
		return e.Value - e.Target
	}
	return e.Value
}

// panelSize returns the size of each of n panels: one in which figures fit, if they are wanted.
func (h *heatMap) panelSize(n int, labelled bool) point {
	columns, rows := float64(h.columns), float64(h.rows)
	if h.data.Board {
		const longest, largestTile = 900.0, 130.0 // pixels
		side := min(largestTile, longest/max(columns, rows))
		return point{side * columns, side * rows}
	}
	whole := point{920, 560}
	switch {
	case n > 4:
		whole = point{330, 260}
	case n > 2:
		whole = point{440, 340}
	case n == 2:
		whole = point{520, 400}
	}
	least := point{5, 4} // for a tile
	switch fits := labelled && columns <= 25 && rows <= 40; {
	case fits && h.rounded:
		least = point{50, 34}
	case fits:
		least = point{66, 44}
	case h.judged:
		least = point{11, 9}
	}
	if !h.data.NumericColumns {
		least.x = max(least.x, 28)
	}
	if !h.data.NumericRows {
		least.y = max(least.y, 22)
	}
	return point{max(whole.x, least.x*columns), max(least.y*rows, min(whole.y, whole.y/4*rows))}
}

func (p plane) tile(x, y int) box {
	return between(p.at(float64(x)-0.5, float64(y)-0.5), p.at(float64(x)+0.5, float64(y)+0.5))
}

// drawTiles goes by shade, so that tiles of one colour share a path. Holes get a small square.
func (h *heatMap) drawTiles(p plane, entries []answer.Entry) {
	side := min(p.tile(0, 0).width(), p.tile(0, 0).height())
	seam := 0.0
	if side >= 16 {
		seam = 1
	}
	byShade := func(a, b answer.Entry) int { return cmp.Compare(h.shade(a), h.shade(b)) }
	for _, e := range slices.SortedStableFunc(slices.Values(entries), byShade) {
		p.fill(h.ramp.colour(h.shade(e)), p.tile(e.X, e.Y).inset(seam))
		p.spot(p.tile(e.X, e.Y), e.Cell, "")
	}
	if h.data.Totals {
		top, bottom := p.tile(h.columns-1, 0), p.tile(h.columns-1, h.rows-1)
		p.rule(pen{colour: white, width: min(12, top.width()/6)}, point{top.left, top.top}, point{top.left, bottom.bottom})
	}
	for _, hole := range h.holes(entries) {
		at := p.tile(hole.x, hole.y).centre()
		p.fill(rule, between(at, at).inset(-max(1, min(4, side/8))))
	}
}

// drawFigures gives each tile its figure, or else the symbol of its verdict.
func (h *heatMap) drawFigures(p plane, entries []answer.Entry, nearFrontier map[position]bool) {
	font := h.tileFont(p)
	for _, e := range entries {
		tile, on := p.tile(e.X, e.Y), inkOn(h.ramp.colour(h.shade(e)))
		mark := verdictKeys[e.Verdict].symbol
		wanted := !h.judged || len(h.tiles) <= mostJudgedLabelled || mark != noSymbol || nearFrontier[position{e.X, e.Y}]
		if font > 0 && wanted {
			h.labelTile(p, e, style{font, true, on})
		} else {
			p.symbol(mark, on, tile.centre(), min(8, 0.36*min(tile.width(), tile.height())))
		}
		if e.Marked {
			p.rect(markPen, tile.inset(2))
		}
	}
}

// split is [words.Scale.Split], less what the tiles leave out.
func (h *heatMap) split(e answer.Entry) (value, spread string, bounds bool) {
	value, spread, bounds = h.data.Scale.Split(e.Interval)
	if h.rounded {
		value = wholePercent(e.Value)
	}
	if !h.bounded {
		spread = ""
	}
	return value, spread, bounds
}

// tileFont returns the largest size at which all of the figures fit, or 0 if they are not
// wanted or would be too small to read.
func (h *heatMap) tileFont(p plane) float64 {
	if !h.labelled {
		return 0
	}
	tile := p.tile(0, 0)
	font := min(26, tile.height()/2.7)
	if h.rounded { // on one line
		font = min(22, tile.height()/2)
	}
	for _, e := range h.tiles {
		value, spread, bounds := h.split(e)
		font = min(font, 0.8*tile.width()/style{size: 1, bold: true}.width(value))
		if !bounds { // a pair of bounds is long, and gives way
			font = min(font, 0.8*tile.width()/style{size: 0.9}.width(spread))
		}
	}
	if font < 12 {
		return 0
	}
	return font
}

// labelTile writes a tile's figure, and below it the verdict's symbol and the interval. That
// shrinks if it must, and is left out if it still does not fit.
func (h *heatMap) labelTile(p plane, e answer.Entry, large style) {
	const smallest = 11.5
	tile, small := p.tile(e.X, e.Y), style{max(smallest, min(17, large.size*0.8)), false, large.ink}
	at := tile.centre()
	if e.Interval == (stats.Interval{}) {
		p.write(small, middle, at, "0")
		return
	}
	value, spread, _ := h.split(e)
	mark := verdictKeys[e.Verdict].symbol
	room := tile.width() - 12
	if mark != noSymbol {
		room -= 1.1 * small.size
	}
	small.size = max(smallest, min(small.size, room/style{size: 1}.width(spread)))
	if small.width(spread) > room+1 {
		spread = ""
	}
	if outline, ok := verdictOutlines[e.Verdict]; ok {
		p.rect(outline, tile.inset(2))
	}
	if spread == "" && mark == noSymbol {
		p.write(large, middle, at, value)
		return
	}
	p.write(large, middle, point{at.x, at.y - small.size*0.6}, value)
	at.y += large.size * 0.6
	if mark != noSymbol {
		at.x += small.size * 0.55
		p.symbol(mark, small.ink, point{at.x - small.width(spread)/2 - small.size*0.7, at.y}, small.size*0.42)
	}
	p.write(small, middle, at, spread)
}

// An edge lies between two tiles, in the units of the axes.
type edge struct{ from, to point }

// frontier returns the edges between a tile below its target and one that is
// not, and the tiles beside them. It follows the tiles, and so claims nothing
// about values between them. Two worst cases on either side of the target need have
// no crossing between them, unless they are the same case.
func (h *heatMap) frontier(entries []answer.Entry) (edges []edge, beside map[position]bool) {
	hasTarget := h.data.Target != 0 || h.data.Relative
	hasOrder := h.judged || h.data.NumericColumns && h.data.NumericRows
	if !hasTarget || !hasOrder {
		return nil, nil
	}
	tiles := map[position]answer.Entry{}
	for _, e := range entries {
		tiles[position{e.X, e.Y}] = e
	}
	below := func(e answer.Entry) bool { return e.Value < e.Target }
	beside = map[position]bool{}
	for _, e := range entries {
		corner := point{float64(e.X) + 0.5, float64(e.Y) + 0.5}
		for _, step := range []position{{1, 0}, {0, 1}} {
			next := position{e.X + step.x, e.Y + step.y}
			if other, ok := tiles[next]; ok && below(other) != below(e) && other.Case == e.Case {
				edges = append(edges, edge{point{corner.x - float64(step.y), corner.y - float64(step.x)}, corner})
				beside[position{e.X, e.Y}], beside[next] = true, true
			}
		}
	}
	return edges, beside
}

// drawFrontier draws each edge as a thin box, so that the corners are square.
func drawFrontier(p plane, edges []edge) {
	tile := p.tile(0, 0)
	width := max(1, min(frontierPen.width, math.Floor(min(tile.width(), tile.height())/10)))
	for _, e := range edges {
		p.fill(frontierPen.colour, between(p.at(e.from.x, e.from.y), p.at(e.to.x, e.to.y)).inset(-width/2))
	}
}
