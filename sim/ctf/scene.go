package ctf

import (
	"strconv"

	"sweep/sim"
)

// Lengths in a scene, where they are all whole numbers so that it is short as JSON.
const (
	unit = 40 // a square
	half = unit / 2
)

// The sides' colours are far apart for colour-blind eyes too. Shape and line
// style repeat whatever colour says.
const (
	ink       = "#1f2328"
	paper     = "#ffffff"
	fogColour = "#d9dce1"
	gridInk   = "#1f232820"
	axisInk   = "#656d76"
	wallInk   = "#79818b"
	flagGold  = "#ffcc00"
	shotRed   = "#c4001a"
)

var sideColours = [...]string{Attacker: "#c75400", Defender: "#0b69b0"}

const sceneLegend = "Circles attack and squares defend (M major, L lieutenant, P private; captions add A or D for the side); " +
	"the small number is ammo or shields left, and a hollow circle has no ammo. " +
	"A black bar is a raised shield, a dark block a wall, × a kill or miss, and a ring a blocked shot. " +
	"Outlines show vision: solid for attackers, dashed for defenders."

// A canvas collects the shapes of a board whose corner is at margin, margin.
type canvas struct {
	shapes []sim.Shape
	margin int
	hair   int // a line about one pixel wide, whatever the board's size
}

// scene draws the board, and the last move unless that is nil.
func (k *knowledge) scene(last *report) *sim.Scene {
	hair := (k.size + 11) / 12
	c := &canvas{margin: 22 * hair, hair: hair}
	c.ground(k)
	c.walls(k.walls)
	if last != nil && last.sawFrom && last.sawTo {
		c.path(last)
	}
	if k.flag != nil {
		x, y := c.centre(*k.flag)
		c.flag(x-7, y+14, 28)
	}
	for i := range k.pieces {
		c.piece(&k.pieces[i])
	}
	if last != nil && last.Action == Shoot && last.sawTo {
		c.impact(last)
	}
	legend := sceneLegend
	if !k.everyone {
		legend += " Pale grey is out of sight."
	}
	extent := float64(c.margin + k.size*unit + 8*hair)
	return &sim.Scene{Width: extent, Height: extent, Shapes: c.shapes, Legend: legend}
}

// add places a shape that has its style already.
func (c *canvas) add(kind sim.ShapeKind, x, y, w, h int, s sim.Shape) {
	s.Kind, s.X, s.Y, s.W, s.H = kind, float64(x), float64(y), float64(w), float64(h)
	c.shapes = append(c.shapes, s)
}

func (c *canvas) label(x, y, height int, text, colour string) {
	c.add(sim.Label, x, y, 0, height, sim.Shape{Text: text, Fill: colour})
}

func pen(colour string, thickness int) sim.Shape {
	return sim.Shape{Stroke: colour, Thickness: float64(thickness)}
}

func filled(fill string, outline sim.Shape) sim.Shape {
	outline.Fill = fill
	return outline
}

func (c *canvas) centre(s Square) (x, y int) {
	return c.margin + s.Col*unit + half, c.margin + s.Row*unit + half
}

// area draws a rectangle of squares, less an inset on every side.
func (c *canvas) area(w window, inset int, style sim.Shape) {
	x, y := c.centre(w.first)
	span := w.last.minus(w.first)
	c.add(sim.Rect, x-half+inset, y-half+inset, (span.Col+1)*unit-2*inset, (span.Row+1)*unit-2*inset, style)
}

// ground draws the squares, their numbers and what each piece sees.
func (c *canvas) ground(k *knowledge) {
	if !k.everyone {
		c.area(k.wholeBoard(), 0, sim.Shape{Fill: fogColour})
		for _, w := range k.windows {
			c.area(w, 0, sim.Shape{Fill: paper})
		}
	}
	length := k.size * unit
	for i := range k.size {
		at := c.margin + i*unit
		if i > 0 {
			c.add(sim.Line, c.margin, at, length, 0, pen(gridInk, c.hair))
			c.add(sim.Line, at, c.margin, 0, length, pen(gridInk, c.hair))
		}
		if i%c.hair == 0 {
			c.label(at+half, c.margin/2, 12*c.hair, strconv.Itoa(i), axisInk)
			c.label(c.margin/2, at+half, 12*c.hair, strconv.Itoa(i), axisInk)
		}
	}
	for _, w := range k.windows {
		colour := sideColours[w.side]
		style := filled(colour+"10", pen(colour+"90", c.hair))
		style.Dashed = w.side == Defender
		c.area(w, 2+2*w.side, style)
	}
	c.area(k.wholeBoard(), 0, pen(axisInk, c.hair))
}

// walls draws each run along a row as one shape.
func (c *canvas) walls(walls []Square) {
	for len(walls) > 0 {
		n := 1
		for n < len(walls) && walls[n] == (Square{walls[0].Row, walls[0].Col + n}) {
			n++
		}
		c.area(window{first: walls[0], last: walls[n-1]}, 0, sim.Shape{Fill: wallInk})
		walls = walls[n:]
	}
}

// path draws the line of a shot, or the trail of a walk.
func (c *canvas) path(r *report) {
	x, y := c.centre(r.from)
	d := r.To.minus(r.from)
	if r.Action == Shoot {
		c.add(sim.Line, x, y, d.Col*unit, d.Row*unit, pen(shotRed, 5))
		return
	}
	colour := sideColours[r.piece.Side()]
	c.add(sim.Line, x, y, d.Col*unit, d.Row*unit, pen(colour, 2))
	c.add(sim.Circle, x, y, 8, 0, filled(paper, pen(colour, 2)))
}

func (c *canvas) impact(r *report) {
	x, y := c.centre(r.To)
	if r.result == blocked {
		c.add(sim.Circle, x, y, unit+8, 0, pen(shotRed, 3))
		return
	}
	arm, style := 13, pen(shotRed, 4)
	if r.result == missed {
		arm = 7
	}
	c.add(sim.Line, x-arm, y-arm, 2*arm, 2*arm, style)
	c.add(sim.Line, x-arm, y+arm, 2*arm, -2*arm, style)
}

// flag draws a flag whose pole stands on x, y.
func (c *canvas) flag(x, y, height int) {
	c.add(sim.Rect, x, y-height, height*2/3, height/2, filled(flagGold, pen(ink, 1)))
	c.add(sim.Line, x, y, 0, -height, pen(ink, 2))
}

func (c *canvas) piece(s *sighting) {
	x, y := c.centre(s.at)
	colour := sideColours[s.piece.Side()]
	body, letters := filled(colour, pen(colour, 2)), paper
	if s.piece.Side() == Defender {
		c.add(sim.Rect, x-12, y-12, 24, 24, body)
	} else {
		if !s.armed {
			body.Fill, letters = paper, colour
		}
		c.add(sim.Circle, x, y, 28, 0, body)
	}
	c.label(x, y, 17, s.piece.String()[:1], letters)
	if s.facing != Lowered {
		out := s.facing.step()
		c.add(sim.Line, x+18*out.Col-15*out.Row, y+18*out.Row-15*out.Col, 30*out.Row, 30*out.Col, pen(ink, 5))
	}
	if s.holder {
		c.flag(x+10, y-5, 20)
	}
	if s.stock != unknown {
		stock := strconv.Itoa(s.stock)
		c.add(sim.Circle, x+12, y+12, 9+5*len(stock), 0, filled(paper, pen(colour, 1)))
		c.label(x+12, y+12, 11, stock, ink)
	}
}
