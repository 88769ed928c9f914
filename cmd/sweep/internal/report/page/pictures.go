package page

import (
	"encoding/base64"
	"html/template"
	"slices"
	"strings"

	"sweep/cmd/sweep/internal/model/answer"
	"sweep/cmd/sweep/internal/report/chart"
)

// A picture is a chart that the page holds: as it is in its file, as it is drawn for a phone,
// and as tables.
type picture struct {
	chart.Chart
	Wide, Narrow image
	// Broad says that it needs the page's whole width, and Tall that it fills the first screen.
	Broad, Tall bool
	// Caption has the sentences that only the wide image holds.
	Caption string
	Tables  []listing
}

// An image is a drawing that cannot script, with links to lay over its marks.
type image struct {
	Width, Height int
	Source        template.URL
	Alt           string
	Spots         []spot
}

type spot struct {
	chart.Spot
	Link string
}

// chartBytes is about how much of the page its charts may take. Those past it are linked.
const chartBytes = 5 << 19

// broadChart is the width, in a chart's pixels, past which its text is too small beside the answer.
const broadChart = 1450

const tallChart = 900

// pictures returns the charts that there is room for, and the others.
func pictures(charts []chart.Chart, to *links) (held []picture, linked []chart.Chart) {
	room := chartBytes
	for _, c := range charts {
		if 2*len(c.SVG) > room {
			linked = append(linked, c)
			continue
		}
		f := c.Figure
		p := picture{
			Chart: c, Wide: newImage(c.Drawing, c.Alt, to), Narrow: newImage(chart.Narrow(f), c.Alt, to),
			Broad: c.Width > broadChart, Tall: c.Height > tallChart,
			Caption: strings.Join(slices.Concat(f.Details, []string{f.Omitted}), " "), Tables: tabulate(f, to),
		}
		room -= p.size()
		held = append(held, p)
	}
	return held, linked
}

// size estimates the bytes that a picture takes.
func (p *picture) size() int {
	const markup = 80 // of a spot or an entry
	size := len(p.Wide.Source) + len(p.Narrow.Source) + markup*(len(p.Wide.Spots)+len(p.Narrow.Spots))
	for _, t := range p.Tables {
		size += markup * len(t.Rows) * len(t.Header)
	}
	return size
}

func newImage(d chart.Drawing, alt string, to *links) image {
	const mostSpots = 1000 // more are too small to point at
	source := template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(d.SVG))
	img := image{Width: d.Width, Height: d.Height, Source: source, Alt: alt}
	for _, s := range d.Spots {
		if link := to.toMark(s.Cell, s.Name); link != "" && len(d.Spots) <= mostSpots {
			img.Spots = append(img.Spots, spot{s, link})
		}
	}
	return img
}

// nameCharts has a phrase such as "cross table" lead to the study's chart of that name.
func nameCharts(figures []answer.Figure, held []picture, to *links) {
	for _, p := range held {
		isOwn := slices.ContainsFunc(figures, func(f answer.Figure) bool { return f.Name == p.Name })
		if isOwn && strings.Contains(p.Name, "_") {
			to.add(strings.ReplaceAll(p.Name, "_", " "), "chart-"+p.Name)
		}
	}
}
