// Package chart paints figures as PNG and SVG. It knows nothing of experiments or cells:
// package figure has chosen what to show, and cut it to size with [Height].
//
// Each kind of figure has one painter: curves.go, bars.go, matrix.go and forest.go. A painter
// turns the figure's data into a picture, which has a legend and some panels, each with two
// axes (axis.go) and a function that draws between them. layout.go places the titles, the
// legend and the panels, and draws them on a canvas. That is a list of shapes and labels,
// from which png.go and svg.go write the two files, so that both show the same thing.
// narrow.go lays the same picture out for a phone.
package chart

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"sweep/cmd/sweep/internal/model/answer"
)

// A Chart is one picture, in both formats.
type Chart struct {
	Name   string // the figure's
	Title  string
	Alt    string // one sentence for those who cannot see it
	Figure answer.Figure
	PNG    []byte
	Drawing
}

// A Drawing is a picture as SVG, with what a page needs to make links of its marks.
type Drawing struct {
	SVG           []byte
	Width, Height int // in pixels
	Spots         []Spot
}

// A Spot is the box of a mark that has the number of a cell, or else a name.
type Spot struct {
	X, Y, Width, Height int
	Cell                int
	Name                string
}

func (s *canvas) drawing(title, alt string) Drawing {
	return Drawing{s.svg(title, alt), s.width, s.height, s.spots}
}

// encoders is how many charts are encoded at once. Each holds a whole image.
const encoders = 2

// Draw paints figures, none of which is an [answer.CellMap]. Its notes say what the user
// should know about the charts.
func Draw(ctx context.Context, figures []answer.Figure) (charts []Chart, notes []string, err error) {
	charts = make([]Chart, len(figures))
	missing := make([][]rune, len(figures))
	var group errgroup.Group
	group.SetLimit(encoders)
	for i, f := range figures {
		group.Go(func() (err error) {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			drawn := paint(f).draw()
			missing[i] = drawn.missingGlyphs()
			c := &charts[i]
			*c = Chart{Name: f.Name, Title: printable(cmp.Or(f.Frame.Caption, f.Title)), Alt: printable(f.Alt), Figure: f}
			c.Drawing = drawn.drawing(c.Title, c.Alt)
			c.PNG, err = drawn.png()
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	lacking := slices.Compact(slices.Sorted(slices.Values(slices.Concat(missing...))))
	if len(lacking) > 0 {
		notes = append(notes, fmt.Sprintf("the charts' font lacks some characters, such as %q; "+
			"the PNG files show boxes for them, and the SVG files keep them", string(lacking[:min(5, len(lacking))])))
	}
	return charts, notes, nil
}

// Tallest is the height, in pixels, that a figure of several panels should keep within.
const Tallest = 1900

// Height returns the height that suits a figure, in pixels.
func Height(f answer.Figure) float64 { return paint(f).natural().y }

// Legible reports whether a figure's text can be read at the size that its frame sets.
func Legible(f answer.Figure) bool {
	_, zoom := paint(f).sized()
	return zoom >= 0.5
}
