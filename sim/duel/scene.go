package duel

import (
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"

	"sweep/sim"
)

const (
	inkColour   = "#22272e"
	wallColour  = "#566170"
	floorColour = "#f6f4ef"
	trackColour = "#e1e4e8"
	paperColour = "#ffffff"
	blastFill   = "#f0a02040"
	blastStroke = "#b86e00"
)

var sideColours = [...]string{red: "#c8401e", blue: "#1a66b3"}

// A canvas is a scene in whole units: the map, and under it a panel for each
// side. Floating point is safe here, since no result depends on a drawing.
type canvas struct {
	sim.Scene
	em float64 // the height of a letter, which keeps its size on the page
}

func (c *canvas) add(s sim.Shape) {
	for _, x := range []*float64{&s.X, &s.Y, &s.W, &s.H, &s.Thickness} {
		*x = math.Round(*x)
	}
	c.Shapes = append(c.Shapes, s)
}

func (p Point) floats() (x, y float64) { return float64(p.X), float64(p.Y) }

func (c *canvas) line(from, to Point, colour string, thickness float64, dashed bool) {
	x, y := from.floats()
	w, h := to.minus(from).floats()
	c.add(sim.Shape{Kind: sim.Line, X: x, Y: y, W: w, H: h, Stroke: colour, Thickness: thickness * c.em, Dashed: dashed})
}

func (c *canvas) label(x, y, size float64, text, colour string) {
	c.add(sim.Shape{Kind: sim.Label, X: x, Y: y, H: size, Text: text, Fill: colour})
}

// token marks a side by shape and letter as well as by colour.
func (c *canvas) token(side int, x, y, size float64) {
	shape := sim.Shape{Kind: sim.Circle, X: x, Y: y, W: size, Fill: sideColours[side]}
	if side == blue {
		w := 0.9 * size
		shape.Kind, shape.X, shape.Y, shape.W, shape.H = sim.Rect, x-w/2, y-w/2, w, w
	}
	c.add(shape)
	c.label(x, y, 0.7*size, "RB"[side:side+1], paperColour)
}

func (s sight) scene() *sim.Scene {
	width := float64((s.arena.size + 2) * squareSize)
	c := &canvas{em: width / 32}
	c.Width, c.Height = width, width+4*c.em
	c.Legend = "R red, B blue; dashed line: instant fire; dot with a tail: projectile; dashed ring: blast; number: damage taken"

	c.add(sim.Shape{Kind: sim.Rect, W: width, H: width, Fill: floorColour})
	for _, blast := range s.happened.Blasts {
		if s.sees(blast.Point) {
			x, y := blast.floats()
			c.add(sim.Shape{Kind: sim.Circle, X: x, Y: y, W: 2 * float64(blast.Radius),
				Fill: blastFill, Stroke: blastStroke, Thickness: 0.1 * c.em, Dashed: true})
		}
	}
	c.walls(s.arena.rows())
	s.drawFire(c)
	for side := range s.bots {
		if b := &s.bots[side]; s.sees(b.at) {
			x, y := b.at.floats()
			c.token(side, x, y, max(2*botRadius, 1.3*c.em))
		}
	}
	s.drawDamage(c)
	c.add(sim.Shape{Kind: sim.Rect, Y: width, W: width, H: c.Height - width, Fill: paperColour})
	for side := range s.bots {
		s.drawPanel(c, &s.bots[side])
	}
	return &c.Scene
}

// walls covers the walls with few rectangles, each as wide and then as high as
// it can be. It overwrites rows.
func (c *canvas) walls(rows [][]byte) {
	run := func(y, x, most int) (n int) {
		for n < most && x+n < len(rows) && rows[y][x+n] == '#' {
			n++
		}
		return n
	}
	for y := range rows {
		for x := range rows {
			w, h := run(y, x, len(rows)), 0
			for ; w > 0 && y+h < len(rows) && run(y+h, x, w) == w; h++ {
				clear(rows[y+h][x : x+w])
			}
			if w > 0 {
				// The stroke hides the seams between neighbours.
				c.add(sim.Shape{Kind: sim.Rect, X: float64(x * squareSize), Y: float64(y * squareSize),
					W: float64(w * squareSize), H: float64(h * squareSize),
					Fill: wallColour, Stroke: wallColour, Thickness: 0.1 * c.em})
			}
		}
	}
}

func (s sight) drawFire(c *canvas) {
	for _, shot := range s.happened.Shots {
		if shot.instant {
			c.line(shot.shooter.at, shot.Aim, sideColours[shot.shooter.side], 0.12, true)
		}
	}
	const tail = 40 // units
	for i := range s.projectiles {
		p := &s.projectiles[i]
		at, colour, size := p.at(), sideColours[p.owner.side], 0.35
		if !s.sees(at) {
			continue
		}
		if p.gun.explodes() {
			size = 0.6
		}
		c.line(at.minus(p.direction.scaled(min(tail, p.flown))), at, colour, size/3, false)
		x, y := at.floats()
		c.add(sim.Shape{Kind: sim.Circle, X: x, Y: y, W: size * c.em, Fill: colour})
	}
}

func (s sight) drawDamage(c *canvas) {
	for side := range s.bots {
		b, taken := &s.bots[side], 0
		for _, h := range s.happened.Hits {
			if h.Victim == b.name() {
				taken += h.Damage
			}
		}
		if taken > 0 && s.knows(b.name()) {
			// On a tag, since the number may fall on a wall.
			text := "−" + strconv.Itoa(taken)
			x, y := b.at.floats()
			lift, w := max(botRadius, 0.65*c.em)+0.7*c.em, 0.55*c.em*float64(utf8.RuneCountInString(text))+0.3*c.em
			if y < lift+0.55*c.em {
				lift = -lift
			}
			x, y = min(max(x, w/2), c.Width-w/2), y-lift
			c.add(sim.Shape{Kind: sim.Rect, X: x - w/2, Y: y - 0.55*c.em, W: w, H: 1.1 * c.em, Fill: paperColour + "dd"})
			c.label(x, y, 0.85*c.em, text, inkColour)
		}
	}
}

// drawPanel shows a bot's health as a bar and a number, and what it holds.
func (s sight) drawPanel(c *canvas, b *bot) {
	em := c.em
	left, top := float64(b.side)*(c.Width/2+em/2), c.Width+0.8*em
	c.token(b.side, left+0.9*em, top+1.3*em, 1.8*em)
	bar := sim.Shape{Kind: sim.Rect, X: left + 2.3*em, Y: top, W: c.Width/2 - 2.8*em, H: 0.8 * em, Fill: trackColour}
	middle := bar.X + bar.W/2
	if !s.knows(b.name()) {
		// An empty track would read as no health left.
		bar.Fill, bar.Stroke, bar.Thickness, bar.Dashed = "", sideColours[b.side], 0.1*em, true
		c.add(bar)
		c.label(middle, top+0.4*em, 0.7*em, "?  ?  ?", sideColours[b.side])
		c.label(middle, top+1.9*em, 0.9*em, "health and weapon unknown", inkColour)
		return
	}
	c.add(bar)
	health := max(b.health, 0)
	bar.W, bar.Fill = bar.W*float64(health)/float64(s.health), sideColours[b.side]
	c.add(bar)
	c.label(middle, top+1.9*em, 0.9*em, fmt.Sprintf("%d · %s", health, b.holding()), inkColour)
}
