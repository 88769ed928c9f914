package battleship

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sweep/sim"
)

// latest returns the square of the latest shot, if there is one on the board.
func (v *View) latest() (Square, bool) {
	at, answer := v.Last()
	return at, answer != 0 && answer != Invalid
}

func (v *View) showsIntact() bool { return slices.Contains(v.marks[:], Intact) }

// text draws the board for a fixed-width font, with a key below it.
func (v *View) text() string {
	width := len(strconv.Itoa(v.size-1)) + 1
	var b strings.Builder
	b.WriteString("  ")
	for col := range v.size {
		fmt.Fprintf(&b, "%*d", width, col)
	}
	place := func(col int) int { return 1 + (col+1)*width }
	for row, marks := range v.rows() {
		line := bytes.Repeat([]byte{' '}, place(v.size))
		line[0] = byte('A' + row)
		for col := range marks {
			line[place(col)] = marks[col]
		}
		if at, ok := v.latest(); ok && at.Row == row {
			line[place(at.Col)-1], line[place(at.Col)+1] = '[', ']'
		}
		fmt.Fprintf(&b, "\n%s", bytes.TrimRight(line, " "))
	}
	if v.next > 0 {
		return b.String() + "\n~ water  S ship"
	}
	b.WriteString("\n~ unshot  * miss  H hit  K sunk")
	if v.showsIntact() {
		b.WriteString("  S ship")
	}
	return b.String() + "  [ ] latest"
}

// A scene's unit is a twentieth of a square, which keeps its numbers whole.
const (
	pitch  = 20
	margin = 20 // above and to the left, for the labels
)

const (
	colourWater = "#e3f0fa"
	colourGrid  = "#b9d3e6"
	colourLabel = "#4b5b69"
	colourMiss  = "#4f7fa6"
	colourHull  = "#c3c9d0"
	colourInk   = "#27313b"
	colourHit   = "#d5480f"
	colourCross = "#ffffff"
)

// scene draws the board. Each mark has a form of its own as well as a colour.
func (v *View) scene() *sim.Scene {
	span := float64(v.size * pitch)
	scene := &sim.Scene{
		Width: margin + span + 2, Height: margin + span + 2,
		Shapes: emptyBoard(v.size),
		Legend: "Dot: miss. Cross in a disc: hit. Dark ship: sunk. Square frame: latest shot.",
	}
	for _, ship := range v.ships {
		hull := box(ship.At, ship.Square(ship.Length-1), 3)
		hull.Fill, hull.Stroke, hull.Thickness = colourHull, colourLabel, 1
		if v.At(ship.At) == Sunk {
			hull.Fill = colourLabel
		}
		scene.Shapes = append(scene.Shapes, hull)
	}
	if v.showsIntact() {
		scene.Legend = "Pale ship: afloat. " + scene.Legend
	}
	for row := range v.size {
		for col := range v.size {
			scene.Shapes = append(scene.Shapes, markShapes(Square{row, col}, v.At(Square{row, col}))...)
		}
	}
	if at, ok := v.latest(); ok {
		frame := box(at, at, 0)
		frame.Stroke, frame.Thickness = colourInk, 2
		scene.Shapes = append(scene.Shapes, frame)
	}
	return scene
}

func emptyBoard(size int) []sim.Shape {
	water := box(Square{}, Square{size - 1, size - 1}, 0)
	water.Fill, water.Stroke, water.Thickness = colourWater, colourGrid, 1
	shapes := []sim.Shape{water}
	height := float64(min(6+size/3, 13)) // a large board is drawn smaller
	for i := range size {
		edge := float64(margin + i*pitch)
		shapes = append(shapes,
			sim.Shape{Kind: sim.Label, X: edge + pitch/2, Y: margin / 2, H: height, Text: strconv.Itoa(i), Fill: colourLabel},
			sim.Shape{Kind: sim.Label, X: margin / 2, Y: edge + pitch/2, H: height, Text: string(rune('A' + i)), Fill: colourLabel})
		if i > 0 {
			shapes = append(shapes,
				sim.Shape{Kind: sim.Line, X: edge, Y: margin, H: water.H, Stroke: colourGrid, Thickness: 0.5},
				sim.Shape{Kind: sim.Line, X: margin, Y: edge, W: water.W, Stroke: colourGrid, Thickness: 0.5})
		}
	}
	return shapes
}

// box returns the rectangle from one square to another, less a border.
func box(first, last Square, inset int) sim.Shape {
	return sim.Shape{
		Kind: sim.Rect,
		X:    float64(margin + first.Col*pitch + inset),
		Y:    float64(margin + first.Row*pitch + inset),
		W:    float64((last.Col-first.Col+1)*pitch - 2*inset),
		H:    float64((last.Row-first.Row+1)*pitch - 2*inset),
	}
}

func markShapes(at Square, mark Mark) []sim.Shape {
	centre := box(at, at, pitch/2)
	x, y := centre.X, centre.Y
	cross := []sim.Shape{
		{Kind: sim.Line, X: x - 3, Y: y - 3, W: 6, H: 6, Stroke: colourCross, Thickness: 1.5},
		{Kind: sim.Line, X: x - 3, Y: y + 3, W: 6, H: -6, Stroke: colourCross, Thickness: 1.5},
	}
	switch mark {
	case Missed:
		return []sim.Shape{{Kind: sim.Circle, X: x, Y: y, W: 5, Fill: colourMiss}}
	case OpenHit:
		return append([]sim.Shape{{Kind: sim.Circle, X: x, Y: y, W: 13, Fill: colourHit}}, cross...)
	case Sunk:
		return cross
	}
	return nil
}
